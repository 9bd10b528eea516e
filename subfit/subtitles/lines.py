"""A file's lines, and where its cues lie among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from subfit.errors import SubfitError
from subfit.subtitles.cue import Cue

MAX_LINES = 1_000_000

# CR CR LF is what a CRLF file becomes when it is written once more in Windows text mode.
_LINE = re.compile(r"([^\r\n]*)(\r{0,2}\n|\r|\Z)")
_INVISIBLE = " \t\u00a0\u3000\u200b\u200e\u200f\ufeff\x00\x1a"


class Line(NamedTuple):
    number: int  # from 1
    text: str
    bare: str  # `text` without spaces and invisible marks at its ends
    end: int  # the offset just after `text`
    ending: str


@dataclass(frozen=True)
class Slot:
    """A cue and its place in the file."""

    cue: Cue
    label: str | None  # its SRT number or WebVTT identifier
    settings: str  # what follows the times: SRT coordinates or WebVTT settings
    first: Line  # the line of its label, or else of its times
    timing: Line
    end: int  # the offset just after its text, which is all that lies between here and the timing line


@dataclass(frozen=True)
class Layout:
    slots: tuple[Slot, ...]
    stray: tuple[int, ...]  # the first line of each block of text that belongs to no cue
    extras: tuple[str, ...] = ()  # the kinds of non-cue content that the format allows and the file has


def split_lines(text: str) -> list[Line]:
    matches = islice(_LINE.finditer(text), MAX_LINES + 1)
    lines = [
        Line(number, match[1], match[1].strip(_INVISIBLE), match.end(1), match[2])
        for number, match in enumerate(matches, 1)
    ]
    if len(lines) > MAX_LINES:
        raise SubfitError(f"it has more than {MAX_LINES:,} lines; split it into smaller files.")
    return lines


def join_lines(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines)


def unreadable_timing(line: Line, example: str) -> SubfitError:
    return SubfitError(
        f"line {line.number} has unreadable times, {line.bare[:60]!r}; write them as {example}."
    )
