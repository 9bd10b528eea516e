import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.engine.search import END_MARGIN, Limits, NextTokens, Rules, search

END, TOKENS, STEPS = 0, 4, 5
WIDTHS, FIRST_WIDTHS = np.array([0, 1, 2, 4]), np.array([0, 1, 1, 3])
WIDE = TOKENS**STEPS


def random_model(seed):
    """Log probabilities that depend on the sentence and the whole prefix."""
    return lambda sentence, ids: np.log(
        np.random.default_rng([seed, sentence, len(ids), *ids]).dirichlet([1] * TOKENS)
    )


class Scripted:
    """Keeps each row's history itself, so a wrong parent gives wrong scores."""

    def __init__(self, model, sentences):
        self.model, self.rows, self.row_counts = model, [(sentence, ()) for sentence in sentences], []

    def start(self):
        self.row_counts.append(len(self.rows))
        log_probs = np.array([self.model(*row) for row in self.rows])
        ids = np.argsort(-log_probs, axis=1)
        return NextTokens(ids, np.take_along_axis(log_probs, ids, axis=1))

    def advance(self, parents, tokens):
        pairs = zip(parents, tokens.tolist(), strict=True)
        self.rows = [(self.rows[parent][0], (*self.rows[parent][1], token)) for parent, token in pairs]
        return self.start()


def run(decoder, budgets, beam, margin=math.inf, restricted=False, widths=(WIDTHS, FIRST_WIDTHS)):
    count = len(budgets)
    limits = Limits(np.array(budgets, float), np.full(count, STEPS), np.full(count, margin))
    return search(decoder, Rules(END, *widths, beam, restricted), limits)


def width(ids):
    return FIRST_WIDTHS[ids[0]] + WIDTHS[list(ids[1:])].sum()


def every_sentence(model, sentence, budget):
    for length in range(1, STEPS):
        for ids in itertools.product(range(1, TOKENS), repeat=length):
            last = model(sentence, ids)
            if width(ids) <= budget and last[END] >= last.max() - END_MARGIN:
                total = sum(model(sentence, ids[:step])[token] for step, token in enumerate(ids)) + last[END]
                yield ids, total / (length + 1)


seeds = st.integers(0, 10**6)
budgets = st.lists(st.integers(0, 9) | st.just(math.inf), min_size=1, max_size=2)


@given(seeds, budgets)
def test_a_wide_beam_equals_exhaustive_search(seed, budgets):
    model = random_model(seed)
    for sentence, found in enumerate(run(Scripted(model, range(len(budgets))), budgets, WIDE)):
        wanted = dict(every_sentence(model, sentence, budgets[sentence]))
        assert [one.ids for one in found] == sorted(wanted, key=wanted.get, reverse=True)
        assert {one.ids: one.log_prob for one in found} == pytest.approx(wanted)


@given(seeds, budgets, st.integers(1, 4), st.sampled_from([1.0, 3.0]))
def test_a_narrow_beam_fits_and_ignores_the_rest_of_its_batch(seed, budgets, beam, margin):
    model = random_model(seed)
    for sentence, found in enumerate(run(Scripted(model, range(len(budgets))), budgets, beam, margin)):
        assert [found] == run(Scripted(model, [sentence]), [budgets[sentence]], beam, margin)
        assert len(found) <= beam and all(width(one.ids) <= budgets[sentence] for one in found)
        assert all(one.ended for one in found) if budgets[sentence] < math.inf else found


@given(seeds)
def test_beam_one_is_greedy(seed):
    model = random_model(seed)
    ids = [1 + int(model(0, ())[1:].argmax())]
    while len(ids) < STEPS and (token := int(model(0, ids).argmax())) != END:
        ids.append(token)
    [[found]] = run(Scripted(model, [0]), [math.inf], 1)
    assert (found.ids, found.ended) == (tuple(ids), len(ids) < STEPS)


@given(seeds, st.integers(1, STEPS - 1))
def test_restricted_search_follows_the_papers_equations(seed, length):
    model, ones = random_model(seed), np.array([0, 1, 1, 1])

    def renormalised(ids):
        steps = [model(0, ids[:step]) for step in range(length)]
        return sum(
            step[token] - math.log(1 - math.exp(step[END])) for step, token in zip(steps, ids, strict=True)
        )

    best = max(itertools.product(range(1, TOKENS), repeat=length), key=renormalised)
    [found] = run(Scripted(model, [0]), [length], WIDE, restricted=True, widths=(ones, ones))
    assert {len(one.ids) for one in found} == {length}
    assert (found[0].ids, found[0].log_prob) == (best, pytest.approx(renormalised(best) / (length + 1)))


def sure_of(*ids):
    """A model that wants one sentence."""

    def model(_, prefix):
        wanted = ids[len(prefix)] if len(prefix) < len(ids) else END
        return np.log(np.where(np.arange(TOKENS) == wanted, 0.997, 0.001))

    return model


def test_a_spent_budget_does_not_pass_for_an_ending():
    [[whole], cut] = run(Scripted(sure_of(3, 3, 2), [0, 1]), [9, 8], 4, margin=6)
    assert (whole.ids, whole.ended, cut) == ((3, 3, 2), True, [])


def test_restricted_search_says_when_it_forced_the_end():
    results = run(Scripted(sure_of(3, 3, 2), range(3)), [8, 9, math.inf], 1, restricted=True)
    assert [(one.ids, one.ended) for [one] in results] == [
        ((3, 3), False),
        ((3, 3, 2), True),
        ((3, 3, 2), True),
    ]


def test_hopeless_beams_and_finished_sentences_cost_no_rows():
    decoder = Scripted(lambda sentence, ids: sure_of(*[1] * (1 + 2 * sentence))(sentence, ids), [0, 1])
    run(decoder, [math.inf] * 2, 4, margin=3)
    assert decoder.row_counts == [2, 2, 1, 1]


@given(seeds, st.sampled_from([1, 2, 3]))
def test_a_penalty_is_paid_for_each_use_of_a_token_unless_its_sentence_is_exempt(seed, token):
    model, penalties = random_model(seed), np.eye(TOKENS)[token] * 2
    limits = Limits(np.full(2, math.inf), np.full(2, STEPS), np.full(2, math.inf), np.array([[END], [token]]))
    rules = Rules(END, WIDTHS, FIRST_WIDTHS, WIDE, penalties=penalties)
    for found, price in zip(search(Scripted(model, [0, 0]), rules, limits), (2, 0), strict=True):
        plain = every_sentence(model, 0, math.inf)
        wanted = {ids: score - price * ids.count(token) / (len(ids) + 1) for ids, score in plain}
        assert {one.ids: one.log_prob for one in found if one.ended} == pytest.approx(wanted)


@given(seeds)
def test_merging_saves_rows_and_loses_nothing_where_only_the_last_token_matters(seed):
    def best_and_rows(merged_after):
        decoder = Scripted(lambda _, ids: random_model(seed)(len(ids), ids[-1:]), [0])
        limits = Limits(np.full(1, math.inf), np.full(1, STEPS), np.full(1, math.inf))
        [found] = search(decoder, Rules(END, WIDTHS, FIRST_WIDTHS, WIDE, merged_after=merged_after), limits)
        return found[0], max(decoder.row_counts)

    (whole, rows), (merged, fewer) = best_and_rows(0), best_and_rows(1)
    assert merged == whole
    assert fewer < TOKENS < rows
