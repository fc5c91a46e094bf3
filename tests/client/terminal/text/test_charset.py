"""Whether the terminal is taken to show Unicode."""

import subprocess
import sys

import pytest

from samedeal_client.terminal.text import charset


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps the first environment")
@pytest.mark.parametrize(
    ("locale", "ascii"),
    [
        ({"LC_CTYPE": "C", "LANG": "en_US.UTF-8"}, True),
        ({"LANG": "C"}, True),
        ({"LC_CTYPE": "C.UTF-8", "LANG": "C"}, False),
        ({"LANG": "C.UTF-8"}, False),
    ],
)
@pytest.mark.slow
def test_utf8_mode_does_not_hide_the_locale(locale, ascii):
    # The file is run alone, because importing its package would take ten times as long.
    code = f"exec(open({charset.__file__!r}).read()); print(Charset.detect().ascii)"
    env = {"PYTHONUTF8": "1", **locale}
    assert (
        subprocess.check_output([sys.executable, "-Sc", code], env=env, text=True) == f"{ascii}\n"
    )


def test_hints_in_pasted_text_are_left_out_and_overrides_are_marked():
    pasted = "Turnier\u00adabend\u200b שלום\u200f \u202e"
    assert charset.Charset().clean(pasted) == "Turnierabend שלום ?"
