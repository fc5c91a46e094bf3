"""The lessons on the full screen."""

import pytest

from samedeal_client.terminal.moves.course import Course
from samedeal_client.terminal.screen import lesson_app
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol.lessons import lessons
from tests.client.terminal.screen.piloting import Screen, keys_for


@pytest.mark.slow
async def test_every_lesson_fits_and_is_done_by_playing_it_but_not_by_watching():
    course = Course(lessons(), set(), lambda _: None)
    app = lesson_app.LessonApp(course, Charset(), shown_move_s=0)
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Screen(app, pilot)
        await screen.click("d   1")
        await screen.shows("1 move made")
        await screen.click("s show me")
        await screen.shows("yourself.")
        assert not course.done
        screen.burst(["enter"])
        for lesson in lessons():
            screen.burst(keys_for(lesson.solution))
            words = " ".join((await screen.shows(f"Done in {lesson.par} moves")).split())
            assert all(text in words for text in (lesson.text, lesson.goal, lesson.moral, "q quit"))
            screen.burst(["enter"])
        await pilot.pause()
    assert (course.done, app.return_value) == ({lesson.id for lesson in lessons()}, True)
