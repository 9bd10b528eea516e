"""Keeps --retime to the times that a file can hold. In TTML, an element's times may hang on another's."""

from collections.abc import Mapping
from dataclasses import replace

from subfit.subtitles.cue import Cue
from subfit.subtitles.document import Document
from subfit.subtitles.ttml_paragraph import Paragraph


def check_changeable(document: Document) -> None:
    for slot in document.layout.slots:
        if isinstance(slot, Paragraph) and not slot.has_own_times:
            slot.head_for(slot.cue, slot.label)  # raises the format's own refusal


def within_parents(document: Document, retimed: Mapping[int, list[Cue]]) -> dict[int, list[Cue]]:
    """No cue outlasts the element around it. One that then lacks time is flagged like any other."""
    changes = dict(retimed)
    for position, parts in retimed.items():
        slot = document.layout.slots[position]
        if isinstance(slot, Paragraph) and (latest_ms := slot.latest_ms) is not None:
            changes[position] = [replace(part, end_ms=min(part.end_ms, latest_ms)) for part in parts]
    return changes
