from hypothesis import given
from hypothesis import strategies as st

from subfit.engine.batches import encoder_bias
from subfit.engine.editing import Editing, changed_words, changes, two_lines, with_changes

EDITS = Editing(writes="edits")
texts = st.lists(st.sampled_from(["der", "Hund", "bellt", "laut.", "=", "#"]), min_size=1).map(" ".join)


@given(texts, texts)
def test_edits_give_the_post_edit_or_are_not_written(draft, edited):
    lines = two_lines("The dog barks.", draft)
    written = EDITS.target(lines, edited)
    assert EDITS.result(lines, written) == edited if written else {"=", "#"} & set(edited.split())


def test_edits_keep_delete_and_insert_words():
    lines = two_lines("The dog\nbarks.", "Die Hund bellt.")
    assert EDITS.target(lines, "Der Hund bellt.") == "# Der = ="
    assert EDITS.result(lines, "# Der") == "Der Hund bellt."
    assert EDITS.result(lines, "= = = = # laut") == "Die Hund bellt. laut"


def test_inputs_that_are_encoded_apart_do_not_see_each_other():
    seen = encoder_bias([[7, 1, 8, 9, 1], [7, 1, 1]], apart_after=1)[:, 0] == 0
    assert seen[0].tolist() == [[1, 1, 0, 0, 0]] * 2 + [[0, 0, 1, 1, 1]] * 3
    assert seen[1, :3].tolist() == [[1, 1, 0, 0, 0]] * 2 + [[0, 0, 1, 0, 0]]


@given(texts, texts)
def test_all_the_changes_give_the_new_text_and_none_the_old(old, new):
    found = changes(old, new)
    assert (with_changes(old, found), with_changes(old, [])) == (new, old)
    assert (changed_words(old, new) == 0) == (old == new)
