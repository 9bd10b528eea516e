import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import count_chars, escape, tokens, visible


def cue(text, escaped=False):
    return Cue(0, 1000, text, escaped)


@pytest.mark.parametrize(
    ("text", "escaped", "seen"),
    [
        ('{\\an8}<font color="#0f0" size=12>Go</FONT>\n<i>on', False, "Go\non"),
        ("Stop if n < 3 or m > 9.", False, "Stop if n < 3 or m > 9."),
        ("Stop if n < 3 or m > 9.", True, "Stop if n < 3 or m > 9."),
        ("Suppose a<b and c>d, {roughly}.", False, "Suppose a<b and c>d, {roughly}."),
        ("R&amp;D", False, "R&amp;D"),
        ("<v.loud Old Ben>R&amp;D<00:01.500><c.red> &lt;i&gt;</c>", True, "R&D <i>"),
    ],
)
def test_visible_text(text, escaped, seen):
    assert visible(cue(text, escaped)) == seen


@given(st.text('<>/{}\\ib="&;amp \n'), st.booleans())
def test_tokens_lose_nothing(text, escaped):
    assert "".join(token.raw for token in tokens(cue(text, escaped))) == text


@given(st.text("<>-&;ampi "))
def test_escaped_text_is_seen_as_given(text):
    spelled = escape(text, cue("", escaped=True))
    assert visible(cue(spelled, escaped=True)) == text
    assert "-->" not in spelled


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Up we\ngo", 7),
        ("Füße", 4),
        ("cafe\u0301", 4),
        ("\u202bبيت\u202c\u200f", 3),
        ("👩\u200d👩\u200d👧 🇳🇴", 3),
        ("\u200d", 0),
        ("東京\nへ", 3),
    ],
)
def test_count_chars(text, count):
    assert count_chars(text) == count
