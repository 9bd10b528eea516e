"""Cues in another format's spelling, and what does not carry over."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from types import ModuleType

from subfit.subtitles.cue import Cue
from subfit.subtitles.document import Document
from subfit.subtitles.emphasis import is_only_emphasis, runs
from subfit.subtitles.markup import escape, tokens
from subfit.subtitles.slots import Slot

_PLACE = re.compile(r"\\an[1-9]")  # SRT players know this tag of ASS
_QUOTED_CHARS = 40


def convert(document: Document, cues: Sequence[Cue], target: ModuleType) -> list[Cue]:
    """`cues` stand in for the document's own."""
    texts = (
        _text(cue, slot, document, target) for cue, slot in zip(cues, document.layout.slots, strict=True)
    )
    return [
        replace(target.BLANK, start_ms=cue.start_ms, end_ms=cue.end_ms, text=text)
        for cue, text in zip(cues, texts, strict=True)
    ]


def losses(document: Document, cues: Sequence[Cue], converted: Document) -> tuple[str, ...]:
    """Notes on all that the converted file lacks."""
    slots, target = document.layout.slots, converted.format
    lost = list(document.layout.extras)
    if any(slot.label not in (None, str(number)) for number, slot in enumerate(slots, 1)):
        lost.append("cue identifiers")
    if any(slot.settings for slot in slots):
        lost.append("cue positions")
    if tag := next((tag for cue in cues for tag in _lost_tags(cue, target)), None):
        lost.append(f"tags other than italic, bold and underline, such as {_quoted(tag)}")
    if "u" not in target.TAGS and any(
        "u" in letters
        for cue, slot in zip(cues, slots, strict=True)
        for _, letters in runs(cue, slot.style, document.layout.styles)
    ):
        lost.append("underlining")
    if any(
        (a.start_ms, a.end_ms) != (b.start_ms, b.end_ms) for a, b in zip(cues, converted.cues, strict=True)
    ):
        lost.append("thousandths of a second (times are rounded)")
    if document.layout.stray:
        lost.append("text outside cues")
    notes = [f"Converted to {target.NAME}, which leaves out: {'; '.join(lost)}."] if lost else []
    if document.decoded.encoding != "utf-8":
        notes.append(f"Written as UTF-8, not {document.decoded.encoding}, as every converted file is.")
    return tuple(notes)


def _text(cue: Cue, slot: Slot, document: Document, target: ModuleType) -> str:
    if cue.braced and target.BLANK.braced:
        return "".join(target.TAGS[k][0] for k in target.TAGS if slot.style.get(k)) + cue.text
    places = [place for tag in _tags(cue) for place in _PLACE.findall(tag) if not target.BLANK.escaped]
    found = runs(cue, slot.style, document.layout.styles)
    return "".join(f"{{{place}}}" for place in places[:1]) + _tagged(found, target.TAGS, target.BLANK)


def _tagged(found: Iterable[tuple[str, str]], tags: Mapping[str, tuple[str, str]], blank: Cue) -> str:
    """The runs, with tags that nest."""
    parts: list[str] = []
    opened: list[str] = []
    for letters, group in groupby([*found, ("", "")], key=lambda run: run[1]):
        while not set(opened) <= set(letters):
            parts.append(tags[opened.pop()][1])
        for letter in letters:
            if letter in tags and letter not in opened:
                opened.append(letter)
                parts.append(tags[letter][0])
        parts.append(escape("".join(text for text, _ in group), blank))
    return "\n".join(line for line in "".join(parts).split("\n") if line.strip())


def _lost_tags(cue: Cue, target: ModuleType) -> list[str]:
    if cue.braced and target.BLANK.braced:
        return []
    tags = _tags(cue)
    unplaced = tags if target.BLANK.escaped else [_PLACE.sub("", tag) for tag in tags]
    return [tag for tag, rest in zip(tags, unplaced, strict=True) if not is_only_emphasis(rest, cue)]


def _quoted(tag: str) -> str:
    return " ".join(tag.split())[:_QUOTED_CHARS]


def _tags(cue: Cue) -> list[str]:
    return [token.raw for token in tokens(cue) if token.is_tag]
