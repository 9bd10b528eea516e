"""A subtitle file as it was read: its cues, and everything needed to put new text in their place."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import ModuleType

from subfit.errors import SubfitError
from subfit.subtitles import srt, vtt
from subfit.subtitles.cue import Cue
from subfit.subtitles.encoding import Decoded, decode
from subfit.subtitles.lines import Layout, split_lines
from subfit.subtitles.markup import visible

MAX_BYTES = 20_000_000
MAX_CUES = 200_000
MAX_CUE_CHARS = 10_000

# Each has NAME, ESCAPED, parse, compose and writable_lines.
SUFFIXES: dict[str, ModuleType] = {".srt": srt, ".vtt": vtt}
FORMATS = SUFFIXES

_STRAY_LINES_NAMED = 5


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
            numbers = ", ".join(map(str, stray[:_STRAY_LINES_NAMED]))
            more = f" and {len(stray) - _STRAY_LINES_NAMED} more" if len(stray) > _STRAY_LINES_NAMED else ""
            notes.append(f"Text at line {numbers}{more} belongs to no cue, so it is not checked or changed.")
        return tuple(notes)


def read(path: str | PathLike[str], encoding: str | None = None) -> Document:
    """Read an SRT or WebVTT file. Its content, not its name, tells which."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SubfitError(f"Cannot read {path}: {error.strerror}; check the path.") from None
    return parse(data, str(path), encoding)


def parse(data: bytes, name: str = "the input", encoding: str | None = None) -> Document:
    """Read a file's bytes. `name` is what messages call it."""
    try:
        document = _parse(data, encoding)
        if name.lower().endswith(".vtt") and document.format is not vtt:
            raise SubfitError("line 1 is not WEBVTT; add that line, or name the file .srt if it is SRT.")
    except SubfitError as error:
        raise SubfitError(f"Cannot read {name}: {error}") from None
    return document


def _parse(data: bytes, encoding: str | None) -> Document:
    if len(data) > MAX_BYTES:
        raise SubfitError(f"it is larger than {MAX_BYTES // 1_000_000} MB; split it, if it is subtitles.")
    decoded = decode(data, encoding)
    lines = split_lines(decoded.text)
    first = next((line.bare for line in lines if line.bare), None)
    if first is None:
        raise SubfitError("it is empty; give a file with cues.")
    file_format = vtt if first.startswith(vtt.SIGNATURE) else srt
    layout = file_format.parse(lines)
    if not layout.slots:
        raise SubfitError(
            "it has no SRT or WebVTT cues; if it is in another format, convert it to one first."
        )
    _check_size(layout)
    return Document(data, decoded, file_format, layout)


def _check_size(layout: Layout) -> None:
    if len(layout.slots) > MAX_CUES:
        raise SubfitError(f"it has more than {MAX_CUES:,} cues; split it into smaller files.")
    for slot in layout.slots:
        if len(slot.cue.text) > MAX_CUE_CHARS:
            raise SubfitError(
                f"the cue at line {slot.timing.number} has more than {MAX_CUE_CHARS:,} characters; split it."
            )
