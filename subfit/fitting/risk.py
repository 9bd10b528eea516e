"""Turns the model's scores into the chance that a shortened sentence is still usable.

Each kind of evidence has a logistic regression, fitted on judged results that the model was not trained on.
The model card says where the weights come from.
"""

import math
from typing import NamedTuple

from subfit.engine.translator import Translation
from subfit.fitting.cutter.model import Rewording, Span, Verdict
from subfit.text.syntax import Tree

_TINY = 1e-4
# The constant, then one weight for each value of the evidence.
WEIGHTS = {
    "deletion": (0.15, 0.62, 0, -0.32, -0.09),
    "marked rewording": (0.5, 0.8, 0.03, 0),
    "listed rewording": (1.6, 0.5, 0),
    "cut": (0.35, 0.27, 0.08, 0.65, -0.5),
    "cut translation": (0.4, 0.64, -2.3),
    "retranslation": (-0.3, 0.74, 0.21, -0.4, 4.5),
    "rewrite": (1.61, -0.16, -0.34, 2.55, 0.09, -0.94),
    "simplification": (0.77, 0.24, -0.95, 0.16, 0.21, -0.77),
}


class Evidence(NamedTuple):
    kind: str
    values: tuple[float, ...]


def chance(evidence: Evidence) -> float:
    log_odds = sum(w * value for w, value in zip(WEIGHTS[evidence.kind], (1, *evidence.values), strict=True))
    return 1 / (1 + math.exp(-log_odds))


def of_deletion(span: Span, tree: Tree, first: int, last: int) -> Evidence:
    orphans = any(
        first <= head <= last and not first <= index <= last and tree.tokens[index].is_word
        for index, head in enumerate(tree.heads)
    )
    return Evidence(
        "deletion", (_odds(span.safe_deleted), _log(span.deleted), orphans, math.log(1 + last - first))
    )


def of_rewording(span: Span, new: Rewording) -> Evidence:
    values = (_odds(span.safe_reworded), _log(span.replaced))
    if new.share is None:
        return Evidence("listed rewording", values)
    return Evidence("marked rewording", (*values, _log(new.share)))


def of_cut(verdict: Verdict, safe: float, loss: float) -> Evidence:
    """`safe` is the chance, before the checker saw the result, that all of its edits are safe."""
    return Evidence("cut", (_odds(1 - verdict.broken), _odds(verdict.same), _odds(safe), loss))


def of_cut_translation(cut_risk: float, loss: float) -> Evidence:
    """The cutter reads a machine's sentences less well than people's."""
    return Evidence("cut translation", (_odds(1 - cut_risk), loss))


def of_retranslation(source_risk: float, verdict: Verdict, behind: float, kept_share: float) -> Evidence:
    """Another translation, of the source or of a cut of it, as compared with the plain one.

    `behind` is how far its mean log probability trails the best for its source. `kept_share` is its length
    over the length that the cut would lead one to expect.
    """
    values = (_odds(1 - max(source_risk, 0.02)), _odds(verdict.same + verdict.shorter), behind)
    return Evidence("retranslation", (*values, min(kept_share - 1, 0)))


def of_rewrite(verdict: Verdict, new: Translation, old_chars: int, kind: str = "rewrite") -> Evidence:
    """An adapter's wording, beside the unshortened one."""
    scores = (_odds(verdict.broken), _odds(verdict.wrong), new.log_prob, new.log_prob * new.tokens)
    return Evidence(kind, (*scores, max(1 - len(new.text) / old_chars, 0)))


def _log(chance: float) -> float:
    return math.log(max(chance, _TINY))


def _odds(chance: float) -> float:
    return _log(chance) - _log(1 - chance)
