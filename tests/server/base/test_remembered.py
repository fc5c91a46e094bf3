import asyncio
from itertools import count

from samedeal_server.base.remembered import Remembered


def numbering():
    numbers = count(1)

    async def work():
        return next(numbers)

    return work


async def test_askers_share_an_answer_until_its_version_changes():
    answers, work = Remembered(most_keys=2), numbering()
    assert await asyncio.gather(*(answers.get("club", 1, work) for _ in range(3))) == [1, 1, 1]
    assert [await answers.get("club", version, work) for version in (1, 2, 2)] == [1, 2, 2]


async def test_the_key_that_was_asked_about_longest_ago_is_forgotten():
    answers, work = Remembered(most_keys=2), numbering()
    assert [await answers.get(key, 1, work) for key in "abacab"] == [1, 2, 1, 3, 1, 4]
