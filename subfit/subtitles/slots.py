"""Where cues lie in a file. Each format has its own kind of slot, which knows how that format is spelled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from subfit.errors import SubfitError
from subfit.subtitles.cue import Cue

MAX_CUES = 200_000
MAX_CUE_CHARS = 10_000

Style = Mapping[str, bool]  # turns emphasis on or off, by its letter: i, b or u


@dataclass(frozen=True, kw_only=True)
class Slot(ABC):
    """A cue and its place in the file, which holds `head + body + tail` at `start`."""

    cue: Cue
    label: str | None = None  # its SRT number, or its identifier
    settings: str = ""  # what places it on screen
    style: Style = field(default_factory=dict)  # of its text before any tag
    line: int
    start: int
    head: str  # all before its text, the times among it
    body: str
    tail: str = ""
    separator: str  # what would stand between it and a further cue

    def __post_init__(self) -> None:
        check_cue_length(len(self.cue.text), self.line)

    @property
    def end(self) -> int:
        return self.start + len(self.head) + len(self.body) + len(self.tail)

    def spell(self, cue: Cue, label: str | None) -> str:
        """`cue` as the file would hold it here. What it shares with the slot's own cue keeps its spelling."""
        is_same = (cue.start_ms, cue.end_ms, label) == (self.cue.start_ms, self.cue.end_ms, self.label)
        head = self.head if is_same else self.head_for(cue, label)
        return head + (self.body if cue.text == self.cue.text else self.body_for(cue.text)) + self.tail

    @abstractmethod
    def head_for(self, cue: Cue, label: str | None) -> str: ...

    @abstractmethod
    def body_for(self, text: str) -> str: ...


@dataclass(frozen=True)
class Layout:
    slots: tuple[Slot, ...]
    stray: tuple[int, ...]  # the first line of each block of text that belongs to no cue
    extras: tuple[str, ...] = ()  # the kinds of non-cue content that the format allows and the file has
    styles: Mapping[str, Style] = field(default_factory=dict)  # by the ASS name or TTML tag that calls them
    languages: tuple[tuple[int, str], ...] = ()  # the offset and code of each declaration, outside cue text


def check_cue_length(chars: int, line: int) -> None:
    if chars > MAX_CUE_CHARS:
        raise SubfitError(f"the cue at line {line} has more than {MAX_CUE_CHARS:,} characters; split it.")


def check_cue_count(count: int) -> None:
    if count > MAX_CUES:
        raise SubfitError(f"it has more than {MAX_CUES:,} cues; split it into smaller files.")
