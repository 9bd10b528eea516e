from hypothesis import given
from hypothesis import strategies as st

from subfit.jobs.matching import match

LINES = st.lists(st.sampled_from(["Yes.", "No.", "Come here.", "Come home.", "It is late."]), max_size=8)


def test_a_deleted_sentence_does_not_take_the_place_of_its_corrected_neighbour():
    assert match(["We sail at six.", "We sail at nine, Tom."], ["We sail at nine, Tim."], {0}) == {0: 1}


def test_a_moved_sentence_is_followed():
    assert match(["Hello.", "Who?", "Me."], ["Who?", "Me.", "Hello."], {0}) == {0: 1, 1: 2, 2: 0}


@given(LINES, LINES)
def test_no_sentence_is_used_twice(old, new):
    found = match(old, new, range(len(old)))
    assert len(set(found.values())) == len(found)
