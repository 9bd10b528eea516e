"""Beam search under a budget. It knows token ids and their widths, and nothing of text or networks."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

# The model has ended a sentence only if the end was at least a tenth as likely as its favourite token.
# Otherwise a spent budget would leave the end as the only choice, and pass off a fragment as finished.
END_MARGIN = math.log(10)


class NextTokens(NamedTuple):
    ids: np.ndarray  # [rows, count], likeliest first
    log_probs: np.ndarray  # [rows, count]

    def log_probs_of(self, token: int | np.ndarray) -> np.ndarray:
        """[rows], and -inf where the token is not among the likeliest."""
        return np.where(self.ids == token, self.log_probs, -np.inf).max(axis=1)


class Decoder(Protocol):
    def start(self) -> NextTokens:
        """One row for each sentence."""

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> NextTokens:
        """New rows: row `parents[i]` of the last step, followed by `tokens[i]`."""


@dataclass(frozen=True)
class Rules:
    end_id: int
    widths: np.ndarray  # [vocabulary]: what each token costs; 0 for the end
    first_widths: np.ndarray  # the same at the start, where a leading space is free
    beam: int
    restricted: bool = False  # Niehues 2020: no end before the budget is spent, and a forced one then
    penalties: np.ndarray | None = None  # [vocabulary]: taken from each token's log probability
    merged_after: int = 0  # of hypotheses that end in this many equal tokens, only the best goes on


@dataclass(frozen=True)
class Limits:
    """Each is [sentences]."""

    budgets: np.ndarray  # in the unit of the widths; inf for none
    max_steps: np.ndarray  # the guard against loops
    margins: np.ndarray  # how far in log probability a hypothesis may trail the best one
    exempt: np.ndarray | None = None  # [sentences, any]: the tokens that pay no penalty


@dataclass(frozen=True)
class Hypothesis:
    ids: tuple[int, ...]  # without the end token
    log_prob: float  # the mean per step, the end included
    ended: bool


class _Rows(NamedTuple):
    """The living hypotheses, grouped by sentence and best first."""

    sentences: np.ndarray  # [rows]
    ids: np.ndarray  # [rows, steps]
    scores: np.ndarray  # [rows]: summed log probability
    spent: np.ndarray  # [rows]

    def take(self, rows: np.ndarray) -> "_Rows":
        return _Rows(*(array[rows] for array in self))


def search(decoder: Decoder, rules: Rules, limits: Limits) -> list[list[Hypothesis]]:
    """Up to `beam` hypotheses for each sentence, best first.

    A sentence with a budget may get none. One without gets an unended hypothesis if the model never stopped.
    """
    count = len(limits.budgets)
    results = _Results(count, rules.beam)
    rows = _Rows(np.arange(count), np.zeros((count, 0), np.int64), np.zeros(count), np.zeros(count))
    following = decoder.start()
    while True:
        may_end = following.log_probs_of(rules.end_id) >= following.log_probs[:, 0] - END_MARGIN
        parents, rows = _extend(rows, following, may_end, rules, limits, results)
        ends = rows.ids[:, -1] == rules.end_id
        results.add(rows.take(ends), may_end[parents[ends]])
        looping = ~ends & (rows.ids.shape[1] >= limits.max_steps[rows.sentences])
        results.rescue(rows.take(looping & np.isinf(limits.budgets[rows.sentences])))
        alive = ~ends & ~looping & (rows.scores / rows.ids.shape[1] > results.worst[rows.sentences])
        if rules.merged_after:
            alive[alive] = _is_best_of_its_kind(rows.take(alive), rules.merged_after)
        if not alive.any():
            return results.hypotheses
        rows = rows.take(alive)
        following = decoder.advance(parents[alive], rows.ids[:, -1])


def _extend(
    rows: _Rows, following: NextTokens, may_end: np.ndarray, rules: Rules, limits: Limits, results: "_Results"
) -> tuple[np.ndarray, _Rows]:
    """The best continuations of each sentence, and the row that each came from."""
    step, sentences = rows.ids.shape[1], rows.sentences
    widths = rules.widths if step else rules.first_widths
    left = limits.budgets[sentences] - rows.spent
    ids = following.ids
    log_probs = np.where(
        (ids == rules.end_id) & ~(may_end[:, None] & (step > 0)), -np.inf, following.log_probs
    )
    if rules.restricted:
        ids, log_probs = _restrict(following, log_probs, widths, left, rules.end_id)
    if rules.penalties is not None and limits.exempt is not None:
        exempt = (ids[:, :, None] == limits.exempt[sentences][:, None]).any(axis=2)
        log_probs = log_probs - rules.penalties[ids] * ~exempt
    scores = rows.scores[:, None] + log_probs  # [rows, count]

    # The leader is found before the budget applies: what only wins because the sense did not fit is no good.
    leaders = results.best * (step + 1)
    np.maximum.at(leaders, sentences, scores.max(axis=1))
    hopeful = scores > (leaders - limits.margins)[sentences, None]
    parents, columns = np.nonzero(hopeful & (widths[ids] <= left[:, None]))
    chosen = _best_of_each(sentences[parents], scores[parents, columns], rules.beam)
    parents, columns = parents[chosen], columns[chosen]
    tokens = ids[parents, columns]
    history = np.column_stack([rows.ids[parents], tokens])
    return parents, _Rows(
        sentences[parents], history, scores[parents, columns], rows.spent[parents] + widths[tokens]
    )


def _restrict(
    following: NextTokens, log_probs: np.ndarray, widths: np.ndarray, left: np.ndarray, end_id: int
) -> tuple[np.ndarray, np.ndarray]:
    """The paper's equations 1 and 2. A budget is spent when the likeliest word does not fit."""
    ids, limited = following.ids.copy(), np.isfinite(left)
    is_end = ids == end_id
    # 1 - p(end) rounds to zero when the model is sure, but cannot be less than the words in view.
    words = np.where(is_end, -np.inf, following.log_probs)
    rest = np.maximum(
        -np.expm1(following.log_probs_of(end_id).astype(float)), np.exp(words.astype(float)).sum(axis=1)
    )
    log_probs = np.where(limited[:, None], words - np.log(rest)[:, None], log_probs)
    spent = widths[np.where(is_end[:, 0], ids[:, 1], ids[:, 0])] > left
    log_probs[spent] = -np.inf
    ids[spent, 0], log_probs[spent, 0] = end_id, 0
    return ids, log_probs


def _is_best_of_its_kind(rows: _Rows, tokens: int) -> np.ndarray:
    """[rows]. Hypotheses that have come together again nearly always go on alike, and keep their order."""
    kinds = np.column_stack([rows.sentences, rows.ids[:, -tokens:]])
    is_best = np.ones(len(kinds), bool)
    for back in range(1, np.bincount(rows.sentences).max(initial=0)):
        is_best[back:] &= (kinds[back:] != kinds[:-back]).any(axis=1)
    return is_best


def _best_of_each(groups: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of each group's `count` highest scores, by group and then by score."""
    order = np.lexsort((-scores, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return order[ranks < count]


class _Results:
    def __init__(self, sentences: int, beam: int) -> None:
        self._beam = beam
        self.hypotheses: list[list[Hypothesis]] = [[] for _ in range(sentences)]
        self.best = np.full(sentences, -np.inf)  # mean log probabilities
        self.worst = np.full(sentences, -np.inf)  # set once a sentence has `beam` results

    def add(self, rows: _Rows, ended: np.ndarray) -> None:
        for sentence, ids, score, by_itself in zip(rows.sentences, rows.ids, rows.scores, ended, strict=True):
            found = self.hypotheses[sentence]
            found.append(Hypothesis(tuple(ids[:-1].tolist()), float(score) / len(ids), bool(by_itself)))
            found.sort(key=lambda hypothesis: -hypothesis.log_prob)
            del found[self._beam :]
            self.best[sentence] = found[0].log_prob
            if len(found) == self._beam:
                self.worst[sentence] = found[-1].log_prob

    def rescue(self, rows: _Rows) -> None:
        """Keeps the best row of each sentence that would otherwise have no result."""
        for sentence, ids, score in zip(rows.sentences, rows.ids, rows.scores, strict=True):
            if not self.hypotheses[sentence]:
                self.hypotheses[sentence].append(
                    Hypothesis(tuple(ids.tolist()), float(score) / len(ids), False)
                )
