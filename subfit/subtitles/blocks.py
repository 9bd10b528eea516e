"""What SRT and WebVTT share: a cue is a label, a line with two times, and lines of text."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from subfit.subtitles.cue import Cue
from subfit.subtitles.lines import Line
from subfit.subtitles.slots import Slot

HTML_TAGS = {letter: (f"<{letter}>", f"</{letter}>") for letter in "ibu"}

_TIMING = re.compile(r"([\d:,.]+)(\s*-->\s*)([\d:,.]+)")


@dataclass(frozen=True, kw_only=True)
class Block(Slot):
    newline: str

    @classmethod
    def of(
        cls, source: str, cue: Cue, settings: str, label: Line | None, timing: Line, text: Sequence[Line]
    ) -> Self:
        """The block of these lines of `source`. `cue` is yet without its text."""
        start = _after_marks(label or timing)
        newline = timing.ending or "\n"
        return cls(
            cue=replace(cue, text="\n".join(line.text for line in text)),
            label=label.bare if label else None,
            settings=settings,
            line=timing.number,
            start=start,
            head=source[start : timing.end],
            body=source[timing.end : text[-1].end] if text else "",
            separator=2 * newline,
            newline=newline,
        )

    def head_for(self, cue: Cue, label: str | None) -> str:
        def times(match: re.Match[str]) -> str:
            start = match[1] if cue.start_ms == self.cue.start_ms else self.time(cue.start_ms, match[1])
            end = match[3] if cue.end_ms == self.cue.end_ms else self.time(cue.end_ms, match[3])
            return start + match[2] + end

        return (label or "") + _TIMING.sub(times, self.head.removeprefix(self.label or ""), count=1)

    def body_for(self, text: str) -> str:
        return "".join(self.newline + line for line in self.writable_lines(text))

    @staticmethod
    @abstractmethod
    def time(time_ms: int, like: str) -> str: ...

    @staticmethod
    @abstractmethod
    def writable_lines(text: str) -> list[str]:
        """The lines of new cue text, without what would end the cue in a player."""


def _after_marks(line: Line) -> int:
    """A byte order mark must not be repeated when the cue is split."""
    return line.start + line.text.index(line.bare)
