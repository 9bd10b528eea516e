"""The single cuts and rewordings that a sentence offers, each with its price."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from subfit.fitting.candidates import LOSS_PRICE
from subfit.fitting.cutter.model import Reading, Span
from subfit.text.repair import Change
from subfit.text.syntax import Tree

Wordings = Mapping[str, Sequence[tuple[str, int, float]]]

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

    @property
    def price(self) -> float:
        return _EDIT_PRICE - math.log(self.safe) + LOSS_PRICE * self.loss


def find_edits(reading: Reading, wordings: Wordings) -> list[Edit]:
    """Cheapest first, for the characters that they span."""
    tokens = reading.tree.tokens
    weights = (float(w) * len(t.text) * t.is_word for t, w in zip(tokens, reading.weights, strict=True))
    content = list(accumulate(weights, initial=0.0))
    edits = []
    for change, safe, level in _proposals(reading, wordings):
        loss = (content[change.last + 1] - content[change.first]) / max(content[-1], 1)
        loss *= (level - 1) / 4 if change.new else 1
        if safe > _LEAST_SAFE:
            edits.append(Edit(change, tokens[change.first].start, tokens[change.last].end, safe, loss, level))
    return sorted(
        edits, key=lambda edit: edit.price / math.sqrt(max(edit.end - edit.start - len(edit.change.new), 1))
    )


def _proposals(reading: Reading, wordings: Wordings) -> Iterator[tuple[Change, float, float]]:
    tree = reading.tree
    optional = {tree.phrases[i] for i, relation in enumerate(tree.relations) if relation in _OPTIONAL}
    for (first, last), span in reading.spans.items():
        if span.deleted > _LEAST_MARKED or (first, last) in optional:
            yield Change(first, last), _deletion_safety(span), span.level
        for shorter, level, share in wordings.get(_phrase(tree, first, last), ()):
            yield Change(first, last, shorter), _rewording_safety(span, share), level


def _deletion_safety(span: Span) -> float:
    return 0.3 + 0.68 * span.deleted**0.5


def _rewording_safety(span: Span, share: float) -> float:
    return 0.98 * (span.replaced * min(1, 2 * share)) ** 0.2


def _phrase(tree: Tree, first: int, last: int) -> str:
    return " ".join(token.key for token in tree.tokens[first : last + 1])
