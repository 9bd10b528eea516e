import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.engine.forcing import force
from subfit.engine.translator import Order, Search, Translator
from tests.engine.test_search import END, TOKENS, Scripted, random_model, seeds

texts = st.lists(st.integers(1, TOKENS - 1), max_size=5).map(lambda ids: [*ids, END])


@given(seeds, st.lists(texts, min_size=1, max_size=4))
def test_each_text_gets_the_sum_of_its_steps_whatever_its_batch(seed, targets):
    model = random_model(seed)
    for sentence, found in enumerate(force(Scripted(model, range(len(targets))), targets)):
        ids = targets[sentence]
        steps = [(model(sentence, ids[:at]), token) for at, token in enumerate(ids)]
        assert found.log_prob == pytest.approx(sum(step[token] for step, token in steps))
        assert found.doubt == pytest.approx(max(step.max() - step[token] for step, token in steps))


def test_a_model_scores_its_own_text_as_the_search_does_and_doubts_a_wrong_one(t5_small):
    german, source = Translator(t5_small("int8"), "en", "de"), "The house is small."
    [[best, *_]] = german.translate([Order(source)], Search())
    own, wrong, long = (source, best.text), (source, "Der Haus ist klein."), (source, "Haus " * 600)
    found = german.likelihoods([own, wrong, long])
    assert found[own] == pytest.approx((best.log_prob * (best.tokens + 1), 0), abs=0.02)
    assert (found[wrong].doubt > 2, long in found) == (True, False)


def test_a_word_that_the_model_cannot_read_is_scored_as_its_label(t5_small):
    pair = ("The house is 猫.", "Das Haus ist 猫.")
    assert Translator(t5_small("int8"), "en", "de").likelihoods([pair])[pair].doubt == 0
