"""A document with new cue text, in its own format or the other."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import ModuleType

from subfit.errors import SubfitError
from subfit.subtitles import srt
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import Document, parse
from subfit.subtitles.markup import escape, tokens

_PORTABLE_TAG = re.compile(r"[<{](/?[ibu])(?:\.[^\s>]*)?[>}]", re.IGNORECASE)


@dataclass(frozen=True)
class Rewritten:
    document: Document  # read back from the new bytes
    notes: tuple[str, ...] = ()


def rewrite(document: Document, texts: Sequence[str], file_format: ModuleType) -> Rewritten:
    """Give each cue its text from `texts`. In the document's own format nothing else changes."""
    cues = [replace(cue, text=text) for cue, text in zip(document.cues, texts, strict=True)]
    if file_format is not document.format:
        content = file_format.compose([_converted(cue, file_format) for cue in cues])
        return Rewritten(_read_back(content, "utf-8", cues), _conversion_notes(document, cues, file_format))
    if tuple(cues) == document.cues:
        return Rewritten(document)
    content, encoding = _spliced(document, cues), document.decoded.encoding
    try:
        return Rewritten(_read_back(content, encoding, cues))
    except UnicodeEncodeError as error:
        note = f"Written as UTF-8, because {encoding} has no {content[error.start]!r}."
        return Rewritten(_read_back(content, "utf-8", cues), (note,))


def retime(document: Document, changes: Mapping[int, Sequence[Cue]]) -> Document:
    """Replace the cue at each position by one with other times, or by several that inherit its settings."""
    original, slots = document.decoded.text, document.layout.slots
    numbered = document.format is srt and all(slot.label == str(n) for n, slot in enumerate(slots, 1))
    mark = "," if document.format is srt else "."
    parts, copied, cues = [], 0, []
    for position, slot in enumerate(slots):
        newline = slot.timing.ending or "\n"
        for nth, cue in enumerate(changes.get(position, [slot.cue])):
            cues.append(cue)
            start = slot.timing.end - len(slot.timing.text)
            if nth:
                parts.append(newline * 2 + (f"{len(cues)}{newline}" if numbered else ""))
            else:
                first = slot.first.end - len(slot.first.text)
                head = original[first:start]
                parts += [
                    original[copied:first],
                    head.replace(slot.label or "", str(len(cues))) if numbered else head,
                ]
            timing = slot.timing.text
            old = zip(
                re.finditer(r"\d[\d:,.]*", timing),
                (cue.start_ms, cue.end_ms),
                (slot.cue.start_ms, slot.cue.end_ms),
                strict=False,
            )
            for match, ms, was in reversed(list(old)):
                if ms != was:
                    time = (
                        f"{ms // 3600000:02}:{ms // 60000 % 60:02}:{ms // 1000 % 60:02}{mark}{ms % 1000:03}"
                    )
                    timing = timing[: match.start()] + time + timing[match.end() :]
            parts.append(timing)
            if cue.text == slot.cue.text:
                parts.append(original[slot.timing.end : slot.end])
            else:
                parts += [newline + line for line in document.format.writable_lines(cue.text)]
            copied = slot.end
    return _read_back("".join(parts) + original[copied:], document.decoded.encoding, cues)


def _spliced(document: Document, cues: Sequence[Cue]) -> str:
    original = document.decoded.text
    parts, copied = [], 0
    for slot, cue in zip(document.layout.slots, cues, strict=True):
        if cue != slot.cue:
            parts.append(original[copied : slot.timing.end])
            parts += [
                (slot.timing.ending or "\n") + line for line in document.format.writable_lines(cue.text)
            ]
            copied = slot.end
    return "".join(parts) + original[copied:]


def _read_back(content: str, encoding: str, cues: Sequence[Cue]) -> Document:
    try:
        written = parse(content.encode(encoding), "the result", encoding)
    except SubfitError as error:
        raise SubfitError(f"The result would be unreadable, so it was not written: {error}") from None
    if [(cue.start_ms, cue.end_ms) for cue in written.cues] != [(cue.start_ms, cue.end_ms) for cue in cues]:
        raise SubfitError("Some cue text would be read as a timing line; reword text that holds two times.")
    return written


def _converted(cue: Cue, file_format: ModuleType) -> Cue:
    target = replace(cue, escaped=file_format.ESCAPED)
    text = "".join(_portable(part.raw) if part.is_tag else escape(part.text, target) for part in tokens(cue))
    return replace(target, text="\n".join(file_format.writable_lines(text)))


def _portable(tag: str) -> str:
    """The tag as both formats spell it, or nothing."""
    match = _PORTABLE_TAG.fullmatch(tag)
    return f"<{match[1].lower()}>" if match else ""


def _conversion_notes(document: Document, cues: Sequence[Cue], file_format: ModuleType) -> tuple[str, ...]:
    slots = document.layout.slots
    lost = list(document.layout.extras)
    if any(slot.label not in (None, str(number)) for number, slot in enumerate(slots, 1)):
        lost.append("cue identifiers")
    if any(slot.settings for slot in slots):
        lost.append("cue positions")
    if tags := [part.raw for cue in cues for part in tokens(cue) if part.is_tag and not _portable(part.raw)]:
        lost.append(f"tags other than italic, bold and underline, such as {tags[0]}")
    if document.layout.stray:
        lost.append("text outside cues")
    notes = [f"Converted to {file_format.NAME}, which leaves out: {'; '.join(lost)}."] if lost else []
    if document.decoded.encoding != "utf-8":
        notes.append(f"Written as UTF-8, not {document.decoded.encoding}, as every converted file is.")
    return tuple(notes)
