"""Where a draft may be split between its sentence's cues, and what each split costs."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate

from subfit.text.draft import Draft
from subfit.text.wording import is_spaced

MAX_DRIFT_WORDS = 5
_MAX_DRIFT_WORDS_AS_SPOKEN = 3  # viewers who hear the same language notice sooner
_TORN_FROM = 1.05  # break costs above this part words that belong together
_TORN = 3.0  # more than an overrun
_PER_WORD = 0.05
_CHEAP_WORDS = 2
_PER_FURTHER_WORD_SQUARED = 0.04
_GUESS_WEIGHT = 0.6  # a word placed by proportion may as well belong to the neighbouring cue
_TAGGED_WEIGHT = 4.0  # its tag cannot follow it into another cue
_CHARACTER_WEIGHT = 0.6  # Chinese and Japanese words have one or two characters


@dataclass(frozen=True)
class Split:
    """Where one cue may end and the next start."""

    natural: int  # the position that keeps most words in their moment
    costs: dict[int, float]  # by the first word of the next cue


def splits(draft: Draft, tagged: Collection[int]) -> list[Split]:
    """One for each cue boundary in the sentence. The draft has at least a word for each cue.

    `tagged` are the source words that have a tag of their own.
    """
    pieces = draft.sentence.pieces
    if len(pieces) == 1:
        return []
    unit = 1.0 if is_spaced(draft.lang) else _CHARACTER_WEIGHT
    weights = [
        unit * (_GUESS_WEIGHT if origin is None else _TAGGED_WEIGHT if origin in tagged else 1.0)
        for origin in draft.origins
    ]
    max_drift = MAX_DRIFT_WORDS if draft.is_translation else _MAX_DRIFT_WORDS_AS_SPOKEN
    found: list[Split] = []
    for number, piece in enumerate(pieces[1:], start=1):
        # Only differences matter, so the count of misplaced words may start from zero.
        steps = (w if place >= piece.start else -w for w, place in zip(weights, draft.places, strict=True))
        misplaced = [0.0, *accumulate(steps)]
        allowed = range(number, len(weights) - len(pieces) + number + 1)
        after_last = found[-1].natural + 1 if found else 1
        natural = min(range(after_last, allowed.stop), key=misplaced.__getitem__)
        least = min(misplaced)
        # Without spaces, what moved could be half a word.
        if not draft.is_translation and (piece.is_anchored or not is_spaced(draft.lang)):
            allowed = range(natural, natural + 1)
        costs = {
            at: _drift_cost(drift) + _break_cost(draft, at, piece.start)
            for at in allowed
            if (drift := misplaced[at] - least) <= max_drift or at == natural
        }
        found.append(Split(natural, costs))
    return found


def held_ranges(words: int, cues: int) -> list[tuple[int, int]]:
    """With fewer words than cues, a word stays on screen over several."""
    return [(at, at + 1) for at in (cue * words // cues for cue in range(cues))]


def _drift_cost(words: float) -> float:
    return _PER_WORD * words + _PER_FURTHER_WORD_SQUARED * max(0.0, words - _CHEAP_WORDS) ** 2


def _break_cost(draft: Draft, at: int, source_at: int) -> float:
    """The source's own breaks are free in its own language: no cue is rewritten for style alone."""
    before, after = draft.origins[at - 1], draft.origins[at]
    is_source_break = before is not None and after is not None and before < source_at <= after
    cost = 0.0 if is_source_break and not draft.is_translation else draft.break_costs[at - 1]
    return cost + _TORN * (cost > _TORN_FROM)
