"""The single cuts and rewordings that a sentence offers, each with its price."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from subfit.fitting import risk
from subfit.fitting.candidates import LOSS_PRICE
from subfit.fitting.cuts.vetoes import may_delete, may_reword
from subfit.fitting.cutter.heads import MAX_SPAN_TOKENS
from subfit.fitting.cutter.model import Cutter, Reading
from subfit.text.repair import Change

_OPTIONAL = {
    "acl", "advcl", "advmod", "amod", "appos", "compound", "conj", "discourse", "dislocated", "nmod", "obl",
    "parataxis", "reparandum", "vocative",
}  # fmt: skip
_LEAST_MARKED = 0.015
_LEAST_SAFE = 0.15
_EDIT_PRICE = 0.01  # of equal plans, the one that touches least


@dataclass(frozen=True)
class Edit:
    change: Change
    start: int  # characters
    end: int
    safe: float  # the chance that the sentence is still usable
    loss: float  # the share of the sentence's content that goes
    level: float  # from 1, no meaning is lost, to 3
    evidence: risk.Evidence | None = field(default=None, compare=False)  # what `safe` was made from

    @property
    def price(self) -> float:
        return _EDIT_PRICE - math.log(self.safe) + LOSS_PRICE * self.loss


def find_edits(reading: Reading, cutter: Cutter) -> list[Edit]:
    """Cheapest first, for the characters that they span."""
    tokens = reading.tree.tokens
    weights = (float(w) * len(t.text) * t.is_word for t, w in zip(tokens, reading.weights, strict=True))
    content = list(accumulate(weights, initial=0.0))
    edits = []
    for change, evidence, level in _proposals(reading, cutter):
        safe = risk.chance(evidence)
        loss = (content[change.last + 1] - content[change.first]) / max(content[-1], 1)
        loss *= (level - 1) / 4 if change.new else 1
        if safe > _LEAST_SAFE:
            start, end = tokens[change.first].start, tokens[change.last].end
            edits.append(Edit(change, start, end, safe, loss, level, evidence))
    return sorted(
        edits, key=lambda edit: edit.price / math.sqrt(max(edit.end - edit.start - len(edit.change.new), 1))
    )


def _proposals(reading: Reading, cutter: Cutter) -> Iterator[tuple[Change, risk.Evidence, float]]:
    tree = reading.tree
    optional = {tree.phrases[i] for i, relation in enumerate(tree.relations) if relation in _OPTIONAL}
    for first, last in sorted(optional.union(reading.deletable(_LEAST_MARKED))):
        if last - first < MAX_SPAN_TOKENS and may_delete(tree, first, last):
            span = reading.span(first, last)
            yield Change(first, last), risk.of_deletion(span, tree, first, last), span.level
    for first, last, new in cutter.rewordings(tree.tokens, tree.lang):
        if may_reword(tree, first, last, new.text):
            yield Change(first, last, new.text), risk.of_rewording(reading.span(first, last), new), new.level
