"""The ways in which one wording of a sentence can lie in its cues."""

from collections.abc import Iterable, Sequence

from subfit.fitting.budgets import Budget
from subfit.text.draft import Draft
from subfit.text.spread import held_ranges, splits

_HELD_WORD = 0.5
_REACH_IN_OVERRUN = 2  # words. Moving more cannot make the sentence fit, and only puts it out of step
_PILING = 2.5  # for the square of the surplus, for each character of the cue's share
_SMALLEST_SHARE_CHARS = 10


class Spread:
    """Positions count the draft's words, or its cues if there are more of those."""

    def __init__(self, draft: Draft, budget: Budget, tagged: set[int]) -> None:
        self.draft = draft
        words, cues = len(draft.words), len(draft.sentence.pieces)
        self.is_held = words < cues
        self._held = held_ranges(words, cues) if self.is_held else None
        if self.is_held:
            self.ends: Sequence[dict[int, float]] = [{cue + 1: 0.0} for cue in range(cues)]
            self.ends[0][1] = _HELD_WORD * (cues - words)
            self._fair_chars = None
            return
        found = splits(draft, tagged)
        must_overrun = cues > 1 and draft.chars(0, words) > budget.most_chars
        reach = _REACH_IN_OVERRUN if must_overrun else words
        costs = (
            {at: c for at, c in split.costs.items() if abs(at - split.natural) <= reach} for split in found
        )
        self.ends = [*costs, {words: 0.0}]  # for each cue: the cost of each end
        naturals = [0, *(split.natural for split in found), words]
        self._shares = budget.piece_chars
        self._fair_chars = list(self._fair(naturals)) if must_overrun else None

    def words(self, start: int, end: int) -> tuple[int, int]:
        """The range of words between two positions."""
        return self._held[start] if self._held else (start, end)

    def piling_cost(self, piece: int, chars: int) -> float:
        """Where an overrun is certain, the price of sparing one cue by making another unreadable."""
        if not self._fair_chars:
            return 0.0
        surplus = max(chars - self._fair_chars[piece], 0)
        return _PILING * surplus**2 / max(self._shares[piece], _SMALLEST_SHARE_CHARS)

    def _fair(self, naturals: Sequence[int]) -> Iterable[float]:
        load = self.draft.chars(0, naturals[-1]) / max(sum(self._shares), 1)
        for piece, share in enumerate(self._shares):
            yield max(share * load, self.draft.chars(naturals[piece], naturals[piece + 1]))
