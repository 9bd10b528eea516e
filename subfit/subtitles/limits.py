"""What a viewer can read. Checking and fitting both ask here, so they agree."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from subfit.errors import SubfitError
from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import count_chars, visible

Limit = Literal["cps", "line-length", "max-lines"]

_USUAL_LINE_LENGTH = 42
_USUAL_LINES = 2
_MAX_CPS = 10_000


@dataclass(frozen=True)
class Limits:
    cps: float = 17
    line_length: int | None = None  # None: 42 guides wrapping and costs no words
    max_lines: int | None = None  # None: 2 guides wrapping and costs no words

    def __post_init__(self) -> None:
        if not 0 < self.cps <= _MAX_CPS:
            raise SubfitError(
                f"--cps is {self.cps:g}; give a speed above 0 and up to {_MAX_CPS}, such as 17."
            )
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
    def in_force(self) -> tuple[Limit, ...]:
        values: dict[Limit, float | None] = {
            "cps": self.cps,
            "line-length": self.line_length,
            "max-lines": self.max_lines,
        }
        return tuple(limit for limit, value in values.items() if value)

    def max_chars(self, duration_ms: int) -> int:
        """The most characters that a cue of this duration may hold."""
        readable = self._readable_chars(duration_ms)
        if self.line_length and self.max_lines:
            return min(readable, self.line_length * self.max_lines)
        return readable

    def broken(self, cue: Cue) -> tuple[Limit, ...]:
        """The limits that the cue breaks."""
        widths = line_widths(cue)
        found: list[Limit] = []
        if sum(widths) > self._readable_chars(cue.duration_ms):
            found.append("cps")
        if self.line_length and max(widths, default=0) > self.line_length:
            found.append("line-length")
        if self.max_lines and len(widths) > self.max_lines:
            found.append("max-lines")
        return tuple(found)

    @cached_property
    def _chars_per_ms(self) -> Fraction:
        return Fraction(str(self.cps)) / 1000  # through its decimal spelling, so that 16.4 is exact

    def _readable_chars(self, duration_ms: int) -> int:
        rate = self._chars_per_ms
        return max(duration_ms, 0) * rate.numerator // rate.denominator


def line_widths(cue: Cue) -> list[int]:
    """The characters on each line that shows something. Spaces at a line's ends show nothing."""
    widths = (count_chars(line.strip()) for line in visible(cue).split("\n"))
    return [width for width in widths if width]
