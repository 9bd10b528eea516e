from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subfit.subtitles.cue import Cue
from subfit.subtitles.formats import SUFFIXES
from subfit.subtitles.markup import count_chars, escape, tokens, visible


def cue(text, escaped=False):
    return Cue(0, 1000, text, escaped)


@pytest.mark.parametrize(
    ("text", "escaped", "seen"),
    [
        ('{\\an8}<font color="#0f0" size=12>Go</FONT>\n<i>on', False, "Go\non"),
        ("Stop if n < 3 or m > 9.", False, "Stop if n < 3 or m > 9."),
        ("Stop if n < 3 or m > 9.", True, "Stop if n  9."),
        ("Suppose a<b and c>d, {roughly}.", False, "Suppose a<b and c>d, {roughly}."),
        ("R&amp;D", False, "R&amp;D"),
        ("<v.loud Old Ben>R&amp;D<00:01.500><c.red> &lt;i&gt;</c>", True, "R&D <i>"),
    ],
)
def test_visible_text(text, escaped, seen):
    assert visible(cue(text, escaped)) == seen


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (r"{\an8}Go{a note}\hon\nnow <i>", "Go\u00a0on now <i>"),
        (r"{\p1}m 0 0 l 9 9{\p0}Exit \{B\} {", "Exit {B} {"),
    ],
)
def test_visible_text_of_substation(text, seen):
    assert visible(Cue(0, 1000, text, braced=True)) == seen


@given(st.text('<>/{}\\ib="&;amp \n'), st.booleans())
def test_tokens_lose_nothing(text, escaped):
    assert "".join(token.raw for token in tokens(cue(text, escaped))) == text


@settings(max_examples=300)
@given(st.text("<>-&;ampi {}\\Nh\u00a0"), st.sampled_from(list(SUFFIXES.values())))
def test_escaped_text_is_seen_as_given(text, file_format):
    spelled = escape(text, file_format.BLANK)
    assert visible(replace(file_format.BLANK, text=spelled)).replace("\u2060", "") == text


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
