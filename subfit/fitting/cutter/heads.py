"""The small layers on top of the encoder.

They use only what numpy and torch spell alike, so training and running share this code.
`words` is [..., tokens + 2, width]: the state of the start mark, each token and the end mark.
"""

from typing import Any

import numpy as np

from subfit.text.syntax import RELATIONS, TAGS

Array = Any  # a numpy array or a torch tensor
Weights = Any  # arrays by name

MAX_SPAN_TOKENS = 20
LEVELS = 4  # a word stays, or goes with no loss, a minor loss or a secondary loss
STAYS, REPLACED = 0, 4  # span classes; 1 to 3 delete the span at that level
VERDICTS = ("same", "shorter", "broken", "wrong")
_WIDTH, _HIDDEN = 384, 128

SHAPES = {
    "tag": (_WIDTH, len(TAGS)),
    "arc_from": (_WIDTH, _HIDDEN),
    "arc_to": (_WIDTH, _HIDDEN),
    "relation_from": (_WIDTH, _HIDDEN),
    "relation_to": (_WIDTH, _HIDDEN),
    "relation": (_HIDDEN, len(RELATIONS)),
    "level": (_WIDTH, LEVELS),
    "span_before": (_WIDTH, _HIDDEN),
    "span_first": (_WIDTH, _HIDDEN),
    "span_inside": (_WIDTH, _HIDDEN),
    "span_last": (_WIDTH, _HIDDEN),
    "span_after": (_WIDTH, _HIDDEN),
    "span_length": (MAX_SPAN_TOKENS, _HIDDEN),
    "span": (_HIDDEN, REPLACED + 3),
    "evidence": (_WIDTH, _HIDDEN),
    "verdict_evidence": (_HIDDEN, len(VERDICTS)),
    "verdict": (_WIDTH, len(VERDICTS)),
}


def _linear(weights: Weights, name: str, states: Array) -> Array:
    return states @ weights[name] + weights[name + "_bias"]


def tag_scores(weights: Weights, words: Array) -> Array:
    return _linear(weights, "tag", words[..., 1:-1, :])  # [..., tokens, tags]


def level_scores(weights: Weights, words: Array) -> Array:
    return _linear(weights, "level", words[..., 1:-1, :])  # [..., tokens, levels]


def arc_scores(weights: Weights, words: Array) -> Array:
    """[..., tokens, tokens + 1]: each token's head, where the first column is the root."""
    heads = _linear(weights, "arc_to", words[..., :-1, :])
    return _linear(weights, "arc_from", words[..., 1:-1, :]) @ heads.swapaxes(-1, -2) * _HIDDEN**-0.5


def relation_scores(weights: Weights, words: Array, head_states: Array) -> Array:
    hidden = _linear(weights, "relation_from", words[..., 1:-1, :])
    hidden = hidden + _linear(weights, "relation_to", head_states)
    return _linear(weights, "relation", hidden.clip(min=0))  # [..., tokens, relations]


def all_spans(tokens: int) -> tuple[np.ndarray, np.ndarray]:
    """The first and last token of every span that is scored."""
    first, last = np.triu_indices(tokens)
    short = last - first < MAX_SPAN_TOKENS
    return first[short], last[short]


def span_scores(weights: Weights, words: Array, first: np.ndarray, last: np.ndarray) -> tuple[Array, Array]:
    """How each span would be marked [..., spans, classes], and how safe it is [..., spans, delete|reword]."""
    running = (words @ weights["span_inside"]).cumsum(-2) * 0.25
    begins = _linear(weights, "span_first", words[..., 1:-1, :]) - running[..., :-2, :]
    begins = begins + words[..., :-2, :] @ weights["span_before"]
    ends = words[..., 1:-1, :] @ weights["span_last"] + running[..., 1:-1, :]
    ends = ends + words[..., 2:, :] @ weights["span_after"]
    hidden = begins[..., first, :] + ends[..., last, :] + weights["span_length"][last - first]
    scores = _linear(weights, "span", hidden.clip(min=0))
    return scores[..., :-2], scores[..., -2:]


def verdict_scores(weights: Weights, states: Array, present: Array) -> Array:
    """[..., verdicts] from `states` [..., pieces, width]. Evidence is summed: one bad place is enough."""
    evidence = (_linear(weights, "evidence", states).clip(min=0) * present[..., None]).sum(-2) * 0.1
    return _linear(weights, "verdict", states[..., 0, :]) + evidence @ weights["verdict_evidence"]
