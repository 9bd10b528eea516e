"""A subtitle file as it was read: its cues, and everything needed to put new text in their place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import ModuleType

from subfit.errors import SubfitError
from subfit.subtitles import formats, srt, vtt
from subfit.subtitles.cue import Cue
from subfit.subtitles.encoding import Decoded, decode
from subfit.subtitles.markup import hides_text, visible
from subfit.subtitles.slots import Layout

MAX_BYTES = 20_000_000
SUFFIXES = formats.SUFFIXES

_LINES_NAMED = 5


@dataclass(frozen=True)
class Document:
    data: bytes
    decoded: Decoded
    format: ModuleType
    layout: Layout

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(slot.cue for slot in self.layout.slots)

    @cached_property
    def running_text(self) -> str:
        """All visible text, on one line."""
        return " ".join(word for cue in self.cues for word in visible(cue).split())

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know about how the file was read."""
        notes = []
        if self.decoded.guessed_legacy:
            notes.append(f"Read as {self.decoded.encoding}, a guess; if letters look wrong, use --encoding.")
        if stray := self.layout.stray:
            notes.append(f"Text at {_at(stray)} belongs to no cue, so it is not checked or changed.")
        if fixed := [slot.line for slot in self.layout.slots if slot.cue.is_fixed]:
            notes.append(
                f"Text with karaoke, ruby or a drawing, at {_at(fixed)}, is checked but never changed."
            )
        if self.format is vtt and (
            hiding := [slot.line for slot in self.layout.slots if hides_text(slot.cue)]
        ):
            notes.append(
                f"Players hide the text after a bare < in the cue at {_at(hiding)}, so it is not checked"
                " or changed; write &lt; to show it."
            )
        return tuple(notes)


def read(path: str | PathLike[str], encoding: str | None = None) -> Document:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SubfitError(f"Cannot read {path}: {error.strerror}; check the path.") from None
    return parse(data, str(path), encoding)


def parse(data: bytes, name: str = "the input", encoding: str | None = None) -> Document:
    """Read a file's bytes. Their content tells the format; `name` is what messages call them."""
    try:
        if len(data) > MAX_BYTES:
            raise SubfitError(f"it is larger than {MAX_BYTES // 1_000_000} MB; split it, if it is subtitles.")
        decoded = decode(data, encoding)
        file_format = formats.detect(decoded.text)
        layout = file_format.parse(decoded.text)
        if not layout.slots:
            raise formats.without_cues(decoded.text, file_format)
        if name.lower().endswith(".vtt") and file_format is srt:
            raise SubfitError("line 1 is not WEBVTT; add that line, or name the file .srt if it is SRT.")
    except SubfitError as error:
        raise SubfitError(f"Cannot read {name}: {error}") from None
    return Document(data, decoded, file_format, layout)


def _at(lines: Sequence[int]) -> str:
    more = f" and {len(lines) - _LINES_NAMED} more" if len(lines) > _LINES_NAMED else ""
    return f"line {', '.join(map(str, lines[:_LINES_NAMED]))}{more}"
