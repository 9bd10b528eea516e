"""A file's lines, for the formats that are made of them."""

import re
from typing import NamedTuple

from subfit.errors import SubfitError

MAX_LINES = 1_000_000
INVISIBLE = " \t\u00a0\u3000\u200b\u200e\u200f\ufeff\x00\x1a"

# CR CR LF is what a CRLF file becomes when it is written once more in Windows text mode.
_LINE = re.compile(r"([^\r\n]*)(\r{0,2}\n|\r|\Z)")


class Line(NamedTuple):
    number: int  # from 1
    text: str
    bare: str  # `text` without spaces and invisible marks at its ends
    end: int  # the offset just after `text`
    ending: str

    @property
    def start(self) -> int:
        return self.end - len(self.text)


def split_lines(text: str) -> list[Line]:
    if text.count("\n") + text.count("\r") - text.count("\r\n") - text.count("\r\r\n") >= MAX_LINES:
        raise SubfitError(f"it has more than {MAX_LINES:,} lines; split it into smaller files.")
    return [
        Line(number, match[1], match[1].strip(INVISIBLE), match.end(1), match[2])
        for number, match in enumerate(_LINE.finditer(text), 1)
    ]


def first_line_ending(text: str) -> str:
    match = _LINE.match(text)
    return (match and match[2]) or "\n"


def unreadable_timing(line: Line, example: str) -> SubfitError:
    return SubfitError(
        f"line {line.number} has unreadable times, {line.bare[:60]!r}; write them as {example}."
    )
