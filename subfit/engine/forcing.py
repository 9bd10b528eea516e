"""How likely a model finds texts that it did not write. Like the search, it knows only token ids."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subfit.engine.batches import pad
from subfit.engine.search import Decoder

IN_VIEW = 48  # tokens at each step. Any other counts as the last of these, so one odd word decides nothing


class Likelihood(NamedTuple):
    log_prob: float  # of the whole text
    doubt: float  # the most by which the model preferred another token to one of the text's


def force(decoder: Decoder, targets: Sequence[Sequence[int]]) -> list[Likelihood]:
    """One target for each of the decoder's sentences, with its end token."""
    ids, lengths = pad(targets), np.array([len(target) for target in targets])
    totals, doubts, rows = np.zeros(len(ids)), np.zeros(len(ids)), np.arange(len(ids))
    following = decoder.start()
    for step in range(ids.shape[1]):
        log_probs = np.maximum(following.log_probs_of(ids[rows, step, None]), following.log_probs[:, -1])
        totals[rows] += log_probs
        doubts[rows] = np.maximum(doubts[rows], following.log_probs[:, 0] - log_probs)
        if len(going_on := np.flatnonzero(lengths[rows] > step + 1)):
            rows = rows[going_on]
            following = decoder.advance(going_on, ids[rows, step])
    return list(map(Likelihood, totals.tolist(), doubts.tolist()))
