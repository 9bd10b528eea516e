import pytest

from subfit.text.words import tokenize
from subfit.training.marks import Mark, changed_spans, parse_marked


def test_nested_marks_become_token_spans():
    marked = parse_marked("en", "{1 We will|We'll} row{3 , in the {2 old} boat}.")
    assert marked.text == "We will row, in the old boat."
    assert marked.marks == [Mark(0, 1, 1, "We'll"), Mark(6, 6, 2), Mark(4, 7, 3)]


@pytest.mark.parametrize("marked", ["{1 We row.", "We} row.", "We|I row."])
def test_unpaired_marks_are_refused(marked):
    with pytest.raises(ValueError, match="unpaired"):
        parse_marked("en", marked)


def test_changes_ignore_punctuation_and_case():
    assert changed_spans(tokenize("Well, we row, um, home.", "en"), tokenize("We row home.", "en")) == [
        Mark(0, 0, 1),
        Mark(5, 5, 1),
    ]
