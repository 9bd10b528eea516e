from hypothesis import given
from hypothesis import strategies as st

from subfit.engine.batches import plan_batches, run_batches


@given(st.lists(st.integers(1, 40)), st.integers(1, 100))
def test_every_input_is_run_once_within_the_limit(lengths, max_tokens):
    batches = plan_batches(lengths, max_tokens)
    assert all(
        len(batch) == 1 or len(batch) * max(lengths[i] for i in batch) <= max_tokens for batch in batches
    )
    assert sorted(run_batches(lambda batch: [lengths[i] for i in batch], batches)) == list(enumerate(lengths))
