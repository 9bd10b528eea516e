"""The shorter texts that one sentence's edits make, before the model has judged them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from subfit.fitting.candidates import Goal
from subfit.fitting.checks import Facts
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.cuts.edits import Edit, find_edits
from subfit.fitting.cuts.plans import compatible, plans
from subfit.fitting.cutter.model import Cutter, Reading
from subfit.subtitles.markup import count_chars
from subfit.text.glossary import Term
from subfit.text.repair import apply_changes
from subfit.text.syntax import Tree

_EDITS_TRIED = 60
_EDITS_KEPT = 24
_PLANS_TRIED = 24  # for one goal
_MAX_LOSS = 0.6  # beyond this it is another sentence
_SURE = 0.85
_LOSSLESS_LEVEL = 1.4


@dataclass(frozen=True)
class Cut:
    text: str
    edits: tuple[Edit, ...]

    @property
    def safe(self) -> float:
        return math.prod(edit.safe for edit in self.edits)

    @property
    def loss(self) -> float:
        return sum(edit.loss for edit in self.edits)


def facts_of(tree: Tree) -> Facts:
    names = [token.text for token, tag in zip(tree.tokens, tree.tags, strict=True) if tag == "PROPN"]
    return Facts(tree.text, tree.lang, names)


class Cuts:
    """Every text that it gives has been mended and keeps the sentence's facts."""

    def __init__(self, reading: Reading, cutter: Cutter, terms: Sequence[Term] = ()) -> None:
        self.tree = reading.tree
        self._terms = [term for term in terms if term.is_in(self.tree.text)]
        self._facts = facts_of(self.tree)
        self._chars = count_chars(self.tree.text)
        alone = (self._make([edit]) for edit in find_edits(reading, cutter)[:_EDITS_TRIED])
        self.singles = list(
            {cut.text: cut for cut in reversed(list(islice(filter(None, alone), _EDITS_KEPT)))}.values()
        )
        self._saved_chars = {cut.edits[0]: self._chars - count_chars(cut.text) for cut in self.singles}

    def reaching(self, goal: Goal) -> Iterator[Cut]:
        for plan in islice(plans(self._saved_chars, goal), _PLANS_TRIED):
            cut = self._make(plan)
            if cut and self._chars - count_chars(cut.text) >= goal.chars:
                yield cut

    def falling_short(self) -> list[Cut]:
        """As much as can go with no loss of meaning, and as much as can go at all."""
        edits = sorted(self._saved_chars, key=lambda edit: -self._saved_chars[edit])
        sure = [edit for edit in edits if edit.safe > _SURE]
        lossless = [edit for edit in sure if edit.level < _LOSSLESS_LEVEL]
        return [cut for some in (lossless, sure) if some and (cut := self._make(compatible(some)))]

    def _make(self, edits: Sequence[Edit]) -> Cut | None:
        text = apply_changes(self.tree, [edit.change for edit in edits])
        if text is None or count_chars(text) >= self._chars or self._facts.faults(text, self.tree.lang):
            return None
        cut = Cut(text, tuple(sorted(edits, key=lambda edit: edit.start)))
        return cut if cut.loss <= _MAX_LOSS and not term_faults(self._terms, text) else None
