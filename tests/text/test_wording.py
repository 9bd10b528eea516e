import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.text.breaks import break_costs
from subfit.text.wording import Wording, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Two  plain words", ["Two", "plain", "words"]),
        ("Il dit : « Où ça ? »", ["Il", "dit :", "« Où", "ça ? »"]),
        ("... and then -- no", ["... and", "then --", "no"]),
        ("打开“mill.png”吧。", ["打", "开", "“mill.png”", "吧。"]),
        ("コーヒーを買った。", ["コーヒー", "を", "買っ", "た。"]),
    ],
)
def test_split_words(text, words):
    assert split_words(text) == words


@given(st.text("ab1 .?«»“-你好。カーっの\n"))
def test_words_rejoin_to_the_text(text):
    wording = Wording(text)
    assert "".join(map(str.__add__, wording.joints, wording.words)) == " ".join(text.split())


def test_guessed_breaks_prefer_clauses_to_phrases():
    costs = break_costs(Wording("Later, Dr. Ames walked to the mill"), "en")
    assert costs == [0.0, 1.2, 0.6, 0.3, 0.9, 1.2]


def test_word_lists_back_up_given_costs():
    assert break_costs(Wording("Yes, the mill burned", (2.0, 0.0, 0.1, 0.0)), "en") == [0.3, 1.2, 0.1]
