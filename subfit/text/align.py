"""Which source word each word of a new wording comes from."""

from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from subfit.text.wording import Wording, core, split_words, word_spans
from subfit.text.words import Token

Origins = tuple[int | None, ...]
_UNKNOWN_GAP_COST = 0.8
_DIAGONAL_PULL = 0.15  # of two like words, take the one at the like place


def spelled_origins(source: str, text: str) -> Origins:
    """Within one language, by spelling. A reworded run is spread over the words that it replaces."""
    old, new = ([core(word).lower() for word in split_words(some)] for some in (source, text))
    origins: list[int | None] = [None] * len(new)
    for step, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if step in ("equal", "replace"):
            origins[k:m] = [i + offset * (j - i) // (m - k) for offset in range(m - k)]
    return tuple(origins)


def translated_origins(
    source: str, source_tokens: Sequence[Token], text: str, tokens: Sequence[Token], likeness: np.ndarray
) -> Origins:
    """Across languages: words that are each other's best match in `likeness` [tokens, source tokens]."""
    rows, columns = (np.linspace(0, 1, size) for size in likeness.shape)
    scores = likeness - _DIAGONAL_PULL * np.abs(rows[:, None] - columns)
    best, best_back = scores.argmax(1), scores.argmax(0)
    words, source_words = word_of_tokens(text, tokens), word_of_tokens(source, source_tokens)
    origins: list[int | None] = [None] * len(split_words(text))
    for index, match in enumerate(best):
        if best_back[match] == index and tokens[index].is_word and source_tokens[match].is_word:
            origins[words[index]] = source_words[match]
    return tuple(origins)


def derived(parent: Wording, text: str) -> Wording:
    """`text`, a cut of `parent`, with the origins and break costs that its words had there."""
    places = spelled_origins(parent.text, text)
    origins = parent.origins or tuple(range(len(parent.words)))
    costs = parent.break_costs
    return Wording(
        text,
        costs and (*(_gap_cost(costs, left, right) for left, right in pairwise(places)), 0.0),
        tuple(None if place is None else origins[place] for place in places),
    )


def _gap_cost(costs: Sequence[float], left: int | None, right: int | None) -> float:
    if left is None or right is None or left >= right:
        return _UNKNOWN_GAP_COST
    return costs[left] if costs[left] >= 1 else min(costs[left], costs[right - 1])  # "the" still leans right


def word_of_tokens(text: str, tokens: Sequence[Token]) -> list[int]:
    starts = [start for start, _ in word_spans(text)]
    return [bisect_right(starts, token.start) - 1 for token in tokens]
