"""Finds where a slot's tags go among its new words."""

from dataclasses import dataclass
from typing import NamedTuple

from subfit.text.draft import Draft
from subfit.text.frames import Point, Slot, Span
from subfit.text.wording import core, core_span

_MIN_WORDS_TO_ESTIMATE = 3  # a passage may be placed by proportion; a stressed word may not

Place = tuple[int, int]  # a word of the draft, and an offset in it


class Fill(NamedTuple):
    """The words `start` to `end` of a draft, which go into one slot."""

    draft: Draft
    start: int
    end: int


@dataclass(frozen=True)
class Placed:
    marks: list[tuple[Place, str | Point]]  # in the order they are written
    notes: list[str]


def place_marks(slot: Slot, fill: Fill) -> Placed:
    ranked: list[tuple[Place, int, int, str | Point]] = []  # at one place: closings, points, openings
    notes = []
    placed: list[tuple[Span, Place, Place]] = []
    for number, span in enumerate(slot.spans):
        found = _follow(span, fill)
        extent = found or _estimate(span, fill)
        if extent and all(_nests_alike(span, extent, *other) for other in placed):
            placed.append((span, *extent))
            ranked += [(extent[0], 2, number, span.opening), (extent[1], 0, -number, span.closing)]
        else:
            found = None
            ranked.append(((fill.start, 0), 1, -1, span.opening + span.closing))
        if not found:
            tagged = " ".join(fill.draft.sentence.wording.words[span.start[0] : span.end[0] + 1])
            notes.append(f"The tag {span.opening} was on “{tagged}”, which was not found in the new text.")
    place = (fill.start, 0)
    for number, point in enumerate(slot.points):
        place = max(place, _point_place(point, fill))
        ranked.append((place, 1, number, point))
    ranked.sort(key=lambda each: each[:3])
    return Placed([(place, mark) for place, _, _, mark in ranked], notes)


def _point_place(point: Point, fill: Fill) -> Place:
    draft = fill.draft
    at = fill.start + sum(place < point.before_word for place in draft.places[fill.start : fill.end])
    if at == fill.start or (point.opens and at < fill.end):
        return at, 0
    return at - 1, len(draft.words[at - 1])


def _follow(span: Span, fill: Fill) -> tuple[Place, Place] | None:
    """Where the tagged words are now, by their origins or else by their spelling."""
    draft = fill.draft
    source = draft.sentence.wording.words
    (first, start), (last, end) = span.start, span.end
    words = range(fill.start, fill.end)
    found = [at for at in words if (origin := draft.origins[at]) is not None and first <= origin <= last]
    if first == last:
        core_start, core_end = core_span(source[first])
        if core_start <= start and end <= core_end:
            spelling = source[first][core_start:core_end].lower()
            is_part = (start, end) != (core_start, core_end)
            for at in [*found, *words] if is_part else []:
                if (offset := draft.words[at].lower().find(spelling) - core_start) >= -core_start:
                    return (at, offset + start), (at, offset + end)
            if 2 * (end - start) < core_end - core_start:
                return None  # the 2 of CO2 has no counterpart in another word
    found = found or _same_spelling(source[first : last + 1], fill)
    if not found:
        return None
    opening_word, closing_word = draft.words[found[0]], draft.words[found[-1]]
    takes_end = end == len(source[last]) and core_span(source[last])[1] < end
    takes_start = start == 0 and core_span(source[first])[0] > 0
    return (
        (found[0], 0 if takes_start else core_span(opening_word)[0]),
        (found[-1], len(closing_word) if takes_end else core_span(closing_word)[1]),
    )


def _same_spelling(tagged: tuple[str, ...], fill: Fill) -> list[int]:
    wanted = [core(word).lower() for word in tagged]
    keys = [core(word).lower() for word in fill.draft.words[fill.start : fill.end]]
    for at in range(len(keys)):
        if keys[at : at + len(wanted)] == wanted:
            return list(range(fill.start + at, fill.start + at + len(wanted)))
    return []


def _estimate(span: Span, fill: Fill) -> tuple[Place, Place] | None:
    first, last = span.start[0], span.end[0]
    found = [at for at in range(fill.start, fill.end) if first <= fill.draft.places[at] <= last]
    if not found or last - first + 1 < _MIN_WORDS_TO_ESTIMATE:
        return None
    return (found[0], 0), (found[-1], len(fill.draft.words[found[-1]]))


def _nests_alike(span: Span, extent: tuple[Place, Place], earlier: Span, start: Place, end: Place) -> bool:
    """Whether the span lies inside an earlier one, or beside it, as it did in the source."""
    if span.start < earlier.end:
        return start <= extent[0] and extent[1] <= end
    return extent[1] <= start or end <= extent[0]
