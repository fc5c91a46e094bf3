"""Log lines, as text or as JSON. Whatever looks like a secret is blanked in both."""

import json
import logging
import re
from typing import Literal

from samedeal_server.scoring.days import timestamp

LogFormat = Literal["text", "json"]

# No code logs a secret. This is for what a library or a traceback might quote.
_SECRETS = re.compile(
    r"""
    (?<![\w-])[\w-]{32,}                       # A token, a seed or a calendar's secret.
    | \b(?:(?![AEIOUY])[A-Z2-9]-?){16,}\b      # An invite or a recovery key.
    | \b(?:(?![AEIOUY])[A-Z2-9]-?){10}\b       # A link code.
    | (?<=://)[^/@\s]+(?=@)                    # The password in a URL.
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
# Python calls these unprintable, but a name may hold them: joiners, newer emoji and a flag's tags.
_IN_NAMES = re.compile("[\u200c\u200d\U0001f300-\U0001faff\U000e0061-\U000e007f]")


class _Formatter(logging.Formatter):
    def __init__(self, format: LogFormat) -> None:
        super().__init__()
        self._json = format == "json"

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": timestamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "source": record.name.removeprefix("samedeal_server."),
            "message": _SECRETS.sub("[hidden]", record.getMessage()),
        }
        if record.exc_info:
            fields["traceback"] = _SECRETS.sub("[hidden]", self.formatException(record.exc_info))
        if self._json:
            return json.dumps(fields)
        traceback = fields.pop("traceback", "").splitlines()
        lines = [" ".join(fields.values()), *(f"    {line}" for line in traceback)]
        return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """One line with no control codes, so that nobody's text can pass for a line of its own."""
    return "".join(c if c.isprintable() or _IN_NAMES.match(c) else ascii(c)[1:-1] for c in text)


def start_logging(format: LogFormat) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(format))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
