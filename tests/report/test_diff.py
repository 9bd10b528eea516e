import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.report.diff import word_diff

MARKS = {"kept": "{}", "removed": "[{}]", "added": "<{}>"}


@pytest.mark.parametrize(
    ("old", "new", "merged"),
    [
        ("Well, the boat is very\nold.", "The boat\nis old.", "[Well,] the boat is [very]\nold."),
        ("We do not pay 1,500 now.", "We don't pay 1,200.", "We [do not] <don't> pay [1,500 now]<1,200>."),
        ("船はとても古い。", "船は古い。", "船は[とても]古い。"),
        ("القارب قديم جدًا الآن", "القارب قديم الآن", "القارب قديم [جدًا] الآن"),
        ("नाव बहुत पुरानी है", "नाव पुरानी है", "नाव [बहुत] पुरानी है"),
        ("", "New.", "<New.>"),
    ],
)
def test_marks_whole_words(old, new, merged):
    assert "".join(MARKS[piece.kind].format(piece.text) for piece in word_diff(old, new).merged) == merged


@given(*[st.text("ab B\n.'船\u0301") | st.text()] * 2)
def test_each_side_spells_its_wording(old, new):
    diff = word_diff(old, new)
    assert "".join(piece.text for piece in diff.old if piece.kind != "added") == old
    assert "".join(piece.text for piece in diff.new if piece.kind != "removed") == new
    assert tuple(piece for piece in diff.merged if piece.kind == "removed") == tuple(
        piece for piece in diff.old if piece.kind == "removed"
    )


def test_a_huge_text_is_compared_as_a_whole():
    assert [piece.kind for piece in word_diff("a " * 1000 + "b", "a").merged] == ["removed", "added"]
