from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.fitting.candidates import Goal
from subfit.fitting.cuts.edits import Edit
from subfit.fitting.cuts.plans import compatible, plans
from subfit.text.repair import Change


def edit(first, size, safe):
    """Every token takes five characters."""
    return Edit(Change(first, first + size - 1), 5 * first, 5 * (first + size), safe, 0.0, 1)


def savings(edits):
    return {one: one.end - one.start for one in edits}


EDITS = st.lists(
    st.builds(edit, st.integers(0, 9), st.integers(1, 3), st.floats(0.2, 1)), max_size=7, unique=True
)


@given(EDITS, st.integers(1, 40))
def test_the_first_plan_is_the_cheapest_that_saves_enough(edits, chars):
    possible = [
        sum(one.price for one in some)
        for size in range(1, len(edits) + 1)
        for some in combinations(edits, size)
        if len(compatible(some)) == size and sum(savings(some).values()) >= chars
    ]
    found = list(islice(plans(savings(edits), Goal((chars,))), 5))
    assert bool(found) == bool(possible)
    assert all(compatible(plan) == plan and sum(savings(plan).values()) >= chars for plan in found)
    if possible:
        assert sum(one.price for one in found[0]) == pytest.approx(min(possible), abs=1e-4)


def test_each_part_loses_its_own_excess():
    cheap, dear = edit(0, 2, 0.99), edit(6, 1, 0.6)
    assert next(plans(savings([cheap, dear]), Goal((0, 4), (0, 25)))) == [dear]
