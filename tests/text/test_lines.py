from hypothesis import given
from hypothesis import strategies as st

from subfit.subtitles.limits import Limits
from subfit.text.breaks import guess_break_costs
from subfit.text.lines import Space, chunk, wrap

ROOMY = 1000


def lines(text, limits, max_chars=ROOMY):
    words = text.split()
    parts = [words[0]]
    for cost, word in zip(guess_break_costs(words, "en"), words[1:], strict=True):
        parts += [Space(cost), word]
    return wrap(chunk(parts, len), limits, max_chars)


def test_one_line_when_it_fits():
    assert lines("The miller, as ever, came to the fair late", Limits()) == [
        "The miller, as ever, came to the fair late"
    ]


def test_breaks_by_syntax_before_balance():
    assert lines("We carried all the heavy sacks into the barn before noon", Limits()) == [
        "We carried all the heavy sacks",
        "into the barn before noon",
    ]


def test_a_second_line_saves_the_last_character():
    assert lines("Come in, sit down and eat", Limits(), max_chars=24) == ["Come in,", "sit down and eat"]
    assert lines("Come in, sit down and rest", Limits(), max_chars=24) == ["Come in, sit down and rest"]


def test_a_short_line_is_not_broken_to_save_a_character():
    assert lines("Come in, sit down", Limits(), max_chars=16) == ["Come in, sit down"]


def test_a_third_line_only_for_a_line_length_that_the_user_set():
    text = "word " * 24
    assert len(lines(text, Limits())) == 2
    assert len(lines(text, Limits(line_length=42, max_lines=2))) == 2
    assert len(lines(text, Limits(line_length=42))) == 3


@given(st.lists(st.integers(1, 12), min_size=1, max_size=40), st.integers(12, 42))
def test_a_line_length_alone_is_always_kept(lengths, length):
    text = " ".join("x" * each for each in lengths)
    wrapped = lines(text, Limits(line_length=length))
    assert " ".join(wrapped) == text
    assert max(map(len, wrapped)) <= length
