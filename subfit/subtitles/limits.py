"""What a viewer can read. Checking and fitting both ask here, so they agree."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from subfit.errors import SubfitError
from subfit.subtitles.counting import COUNTINGS, Counting, count_words
from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import count_chars, visible

Limit = Literal["cps", "wpm", "line-length", "max-lines", "min-duration", "max-duration", "gap", "dash"]

SPEEDS: frozenset[Limit] = frozenset(["cps", "wpm"])
MAX_CPS = 10_000
_USUAL_LINE_LENGTH = 42
_USUAL_LINES = 2
_USUAL_WORD_CHARS = 6  # with its space


@dataclass(frozen=True)
class Limits:
    """A limit that is None is not in force."""

    cps: float | None = 17
    line_length: int | None = None  # None: 42 guides wrapping and costs no words
    max_lines: int | None = None  # None: 2 guides wrapping and costs no words
    wpm: float | None = None  # words a minute, in place of `cps`
    counting: str = "graphemes"
    min_duration_ms: int | None = None
    max_duration_ms: int | None = None
    min_gap_ms: int | None = None
    cues_may_touch: bool = False  # no gap at all is allowed too
    dash: str | None = None  # what opens a speaker's line where a cue has two
    dash_on_first_line: bool = True
    retime: bool = False  # cues may be lengthened and split
    overhang_ms: int = 500  # the most by which a cue is lengthened

    def __post_init__(self) -> None:
        if self.cps is not None and not 0 < self.cps <= MAX_CPS:
            raise SubfitError(f"--cps is {self.cps:g}; give a speed above 0 and up to {MAX_CPS}, such as 17.")
        for option, value in (("--line-length", self.line_length), ("--max-lines", self.max_lines)):
            if value is not None and value < 1:
                raise SubfitError(f"{option} is {value}; give a whole number of 1 or more.")

    @property
    def wrap_length(self) -> int:
        return self.line_length or _USUAL_LINE_LENGTH

    @property
    def wrap_lines(self) -> int:
        return self.max_lines or _USUAL_LINES

    @property
    def counter(self) -> Counting:
        return COUNTINGS[self.counting]

    @property
    def counts_graphemes(self) -> bool:
        """Whether the speed and line limits can be judged from the number of characters alone."""
        return self.counting == "graphemes" and not self.wpm

    @property
    def in_force(self) -> tuple[Limit, ...]:
        values: dict[Limit, object] = {
            "cps": self.cps,
            "wpm": self.wpm,
            "line-length": self.line_length,
            "max-lines": self.max_lines,
            "min-duration": self.min_duration_ms,
            "max-duration": self.max_duration_ms,
            "gap": self.min_gap_ms,
            "dash": self.dash,
        }
        return tuple(limit for limit, value in values.items() if value)

    def broken(self, cue: Cue) -> tuple[Limit, ...]:
        """The limits on speed and lines that the cue breaks: those that other words can mend."""
        lines = shown_lines(cue)
        return self.broken_speed(lines, cue.duration_ms) + self.broken_lines(lines)

    def broken_speed(self, lines: list[str], duration_ms: int) -> tuple[Limit, ...]:
        if self.needed_ms(lines) <= max(duration_ms, 0):
            return ()
        return ("wpm",) if self.wpm else ("cps",)

    def broken_lines(self, lines: list[str]) -> tuple[Limit, ...]:
        found: list[Limit] = []
        if self.line_length and max(map(self.counter.width, lines), default=0) > self.line_length:
            found.append("line-length")
        if self.max_lines and len(lines) > self.max_lines:
            found.append("max-lines")
        return tuple(found)

    def load(self, lines: list[str]) -> float:
        """What there is to read, in the unit of the speed limit."""
        return sum(map(count_words if self.wpm else self.counter.read_chars, lines))

    def readable(self, duration_ms: int) -> int:
        """The most that can be read in this time, in the unit of the speed limit."""
        return max(duration_ms, 0) * self._per_ms.numerator // self._per_ms.denominator

    def needed_ms(self, lines: list[str]) -> int:
        """The shortest time in which the lines are within the speed limit."""
        halves = round(2 * self.load(lines))
        return -(-halves * self._per_ms.denominator // (2 * self._per_ms.numerator))

    def max_chars(self, duration_ms: int, like: str = "") -> int:
        """The most characters that a cue of this duration may hold.

        Unless `counts_graphemes`, that depends on the text, and this is an estimate for text like `like`.
        """
        readable = self.readable(duration_ms)
        if not self.counts_graphemes:
            load, usual = self.load([like]), _USUAL_WORD_CHARS if self.wpm else 1
            readable = math.floor(readable * count_chars(like) / load) if load else readable * usual
        if self.line_length and self.max_lines:
            return min(readable, self.line_chars(like) * self.max_lines)
        return readable

    def line_chars(self, like: str) -> int:
        """The characters of text like `like` that fill a line."""
        width = self.counter.width(like) if self.counter.full_width else 0
        return math.floor(self.wrap_length * count_chars(like) / width) if width else self.wrap_length

    def allows_gap(self, gap_ms: int) -> bool:
        return not self.min_gap_ms or gap_ms >= self.min_gap_ms or (gap_ms == 0 and self.cues_may_touch)

    @cached_property
    def _per_ms(self) -> Fraction:
        # Through its decimal spelling, so that 16.4 is exact.
        return Fraction(str(self.wpm)) / 60_000 if self.wpm else Fraction(str(self.cps)) / 1000


def shown_lines(cue: Cue) -> list[str]:
    """The lines that show something. Spaces at a line's ends show nothing."""
    lines = (line.strip() for line in visible(cue).split("\n"))
    return [line for line in lines if count_chars(line)]
