from hypothesis import given
from hypothesis import strategies as st

from subfit.engine.editing import changed_words
from subfit.training.adapters.slips import Slips

WORDS = ["der", "alte", "alten", "Hund", "Hütte", "Hund-Hütte", "Hundhütte", "bellt", "bellen", "auf", "7"]
clauses = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
SLIPS = Slips([" ".join(WORDS)])


@given(clauses, clauses)
def test_a_slip_is_small_and_stays_within_its_clause(first, second):
    spoilt = SLIPS.spoil(f"Ja {first}, ja {second}.")
    halves = zip((f"Ja {first}", f"ja {second}"), spoilt.removesuffix(".").split(", "), strict=True)
    assert min(sizes := [changed_words(*two) for two in halves]) == 0
    assert max(sizes) <= 6


def test_most_sentences_get_one():
    texts = [f"Nummer {number}: der alte Hund bellt auf der Hundhütte." for number in range(50)]
    assert sum(SLIPS.spoil(text) != text for text in texts) > 35
