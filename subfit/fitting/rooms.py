"""Judges what a cue is filled with, rendering it only when counting cannot tell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from subfit.subtitles.limits import SPEEDS, Limits, shown_lines
from subfit.subtitles.markup import count_chars
from subfit.text.frames import Frame
from subfit.text.lines import SHORTEST_BROKEN_CHARS
from subfit.text.render import Renderer
from subfit.text.tags import Fill

OVERRUN = 2.0
CHANGE = 0.3  # of a cue that was within the limits, in its own language
_PER_CHAR_OVER = 0.015
_PER_CHAR_OVER_SQUARED = 0.05  # for each character that the cue may hold
_SMALLEST_SCALE_CHARS = 20


class Load(NamedTuple):
    """A summary of the words in a cue so far."""

    chars: int = 0
    is_source: bool = True
    has_space: bool = False  # at which a line break would save a character
    longest_word_chars: int = 0


class Room:
    def __init__(self, frame: Frame, renderer: Renderer, limits: Limits, is_translation: bool) -> None:
        self.frame, self._renderer = frame, renderer
        self._limits = frame.own_limits(limits)
        self._max_chars = self._limits.max_chars(frame.cue.duration_ms)
        self._broken = self._limits.broken(frame.cue)
        self._keeps_sounds = renderer.keeps_sounds(frame)
        self._change_cost = 0.0 if is_translation or self._broken else CHANGE
        lines = renderer.fixed_lines(frame)
        self._speakers = len(lines)
        self._fixed_chars = sum(chars for _, chars in lines)
        self._spare_lines = max(self._limits.wrap_lines - len(lines), 0)

    @property
    def may_stay(self) -> bool:
        return self._keeps_sounds and not self._broken

    def judge(self, load: Load, fills: Callable[[], Sequence[Fill]]) -> tuple[float, bool]:
        """The cost of the full cue, and whether it fits."""
        if self._stays(load.is_source):
            return (
                (self._overrun_cost(self._over(self.frame.cue.text)), False) if self._broken else (0.0, True)
            )
        if not self._limits.counts_graphemes:
            text = self._renderer.render(self.frame, fills(), self._limits)[0]
            if self.fits(text):
                return self._change_cost, True
            return self._change_cost + self._overrun_cost(self._over(text)), False
        chars = load.chars + self._fixed_chars
        fits = self._fits_by_count(chars, load)
        if fits is None:
            fits = self.fits(self._renderer.render(self.frame, fills(), self._limits)[0])
        over = max(chars - self._spare_lines - self._max_chars, 1)
        return self._change_cost + (0.0 if fits else self._overrun_cost(over)), fits

    def text(self, fills: Sequence[Fill]) -> tuple[str, list[tuple[int, str]]]:
        """The cue's final text, and notes by sentence."""
        cue = self.frame.cue
        is_source = self._keeps_sounds and all(
            fill.draft.is_source(fill.start, fill.end, slot.start, slot.end)
            for fill, slot in zip(fills, self.frame.slots, strict=True)
        )
        if self._stays(is_source):
            return cue.text, []
        text, notes = self._renderer.render(self.frame, fills, self._limits)
        if is_source and len(self._limits.broken(replace(cue, text=text))) >= len(self._broken):
            return cue.text, []
        return text, notes

    def fits(self, text: str) -> bool:
        return not self._limits.broken(replace(self.frame.cue, text=text))

    def needs_ms(self, text: str) -> int | None:
        """The time that the cue needs for this text. None if it breaks a line limit, which no time mends."""
        lines = shown_lines(replace(self.frame.cue, text=text))
        return None if self._limits.broken_lines(lines) else self._limits.needed_ms(lines)

    def _over(self, text: str) -> int:
        plain = "".join(shown_lines(replace(self.frame.cue, text=text)))
        return max(count_chars(plain) - self._limits.max_chars(self.frame.cue.duration_ms, plain), 1)

    def _stays(self, is_source: bool) -> bool:
        """Unchanged words keep their spelling, unless new line breaks might mend a line limit."""
        return is_source and self._keeps_sounds and SPEEDS.issuperset(self._broken)

    def _fits_by_count(self, chars: int, load: Load) -> bool | None:
        """None when it depends on where the lines can break."""
        length, max_lines = self._limits.line_length, self._limits.max_lines
        if max_lines and self._speakers > max_lines:
            return False
        most_saved = 2 * chars // length + 1 if length and not max_lines else self._spare_lines
        if chars - max(most_saved, self._spare_lines) > self._max_chars:
            return False
        if not length:
            saved = min(self._spare_lines, load.has_space and self._max_chars >= SHORTEST_BROKEN_CHARS)
            return True if chars - saved <= self._max_chars else None
        longest = load.longest_word_chars + self._fixed_chars
        wraps = longest <= length and (not max_lines or (self._spare_lines and chars + longest <= 2 * length))
        return True if chars <= self._max_chars and (chars <= length or wraps) else None

    def _overrun_cost(self, over: int) -> float:
        scale = max(self._max_chars, _SMALLEST_SCALE_CHARS)
        return OVERRUN + _PER_CHAR_OVER * over + _PER_CHAR_OVER_SQUARED * over**2 / scale
