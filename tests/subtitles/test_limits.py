import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.errors import SubfitError
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits


@pytest.mark.parametrize(
    ("limits", "duration_ms", "chars"),
    [
        (Limits(15), 2000, 30),
        (Limits(15), 1999, 29),
        (Limits(16.4), 7500, 123),  # 122.99999999999999 in floating point
        (Limits(15), -400, 0),
        (Limits(20, line_length=30), 9000, 180),
        (Limits(20, max_lines=1), 9000, 180),
        (Limits(20, line_length=30, max_lines=2), 9000, 60),
    ],
)
def test_max_chars(limits, duration_ms, chars):
    assert limits.max_chars(duration_ms) == chars


@given(st.integers(10, 300), st.integers(-100, 9000))
def test_the_budget_is_the_last_length_that_passes(tenths, duration_ms):
    limits = Limits(tenths / 10)
    budget = limits.max_chars(duration_ms)
    assert limits.broken(Cue(0, duration_ms, "x" * budget)) == ()
    assert limits.broken(Cue(0, duration_ms, "x" * (budget + 1))) == ("cps",)


def test_only_limits_that_were_set_can_break():
    cue = Cue(0, 60_000, f"<i>{'x' * 50}</i>\ntwo\n \nthree")
    assert Limits().broken(cue) == ()
    assert Limits(line_length=49).broken(cue) == ("line-length",)
    assert Limits(max_lines=2).broken(cue) == ("max-lines",)
    assert Limits(line_length=50, max_lines=3).broken(cue) == ()
    assert (Limits().wrap_length, Limits().wrap_lines) == (42, 2)


@pytest.mark.parametrize(
    "values",
    [{"cps": 0}, {"cps": float("nan")}, {"cps": float("inf")}, {"line_length": 0}, {"max_lines": -1}],
)
def test_impossible_limits_are_refused(values):
    with pytest.raises(SubfitError):
        Limits(**values)


@pytest.mark.parametrize(
    ("counting", "text", "read", "width"),
    [
        ("graphemes", "-Oh, no!", 8, 8),
        ("no-spaces", "-Oh, no!", 7, 8),
        ("letters", "-Oh, no!", 4, 8),
        ("half-width", "ＴＶとTVを…ｶ", 6.5, 6.5),
        ("korean", "네, TV 봐요.", 6, 6),
    ],
)
def test_counting_rules(counting, text, read, width):
    limits = Limits(1, counting=counting)
    assert (limits.needed_ms([text]), limits.counter.width(text)) == (1000 * read, width)


def test_a_limit_in_words_counts_no_marks():
    limits = Limits(None, wpm=180)
    assert limits.broken(Cue(0, 1000, "- Extraordinary !\n- It's well-made.")) == ()
    assert limits.broken(Cue(0, 999, "a b c")) == ("wpm",)
