from collections import Counter
from dataclasses import replace
from itertools import pairwise, product
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subfit.fitting.arrange import Choice, Search, arrange
from subfit.fitting.budgets import budgets
from subfit.fitting.rooms import Load
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import read
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import count_chars, tokens, visible
from subfit.text.script import read_script
from subfit.text.tags import Fill
from subfit.text.wording import Wording

TEN_CPS = Limits(cps=10)


def script_of(*cues, escaped=False):
    """Each cue is its text and the characters that it may hold at 10 a second."""
    timed, at_ms = [], 0
    for text, chars in cues:
        timed.append(Cue(at_ms, at_ms + 100 * chars, text, escaped))
        at_ms += 100 * chars
    return read_script(timed, "en")


def options(*texts, lossy=False):
    return [Choice(Wording(text), 0.1 * number, lossy and number > 0) for number, text in enumerate(texts)]


def unchanged(script):
    return [options(sentence.text) for sentence in script.sentences]


def test_takes_the_cheapest_choice_that_fits_and_leaves_other_cues_alone():
    script = script_of(("We  really did sell\nthe mill", 30), ("to a very rich man.", 14))
    choices = options(script.sentences[0].text, "We really did sell the mill to a rich man.", "We sold it.")
    result = arrange(script, [choices], TEN_CPS)
    assert result.texts == ("We  really did sell\nthe mill", "to a rich man.")
    assert (result.chosen, result.fits) == ((1,), (True,))


def test_moves_a_word_rather_than_lose_one():
    script = script_of(("We sold it,", 30), ("sadly, to a rich man.", 15))
    choices = [*options(script.sentences[0].text), Choice(Wording("We sold it, to a rich man."), 0.5)]
    assert arrange(script, [choices], TEN_CPS).texts == ("We sold it, sadly,", "to a rich man.")


def test_never_loses_content_and_still_overruns():
    script = script_of(("Well, we sold the old mill today.", 5))
    full = script.sentences[0].text
    lossy = Choice(Wording("We sold it."), 0.01, loses_content=True)
    harmless = Choice(Wording("We sold the old mill today."), 0.05)
    result = arrange(script, [[*options(full), lossy, harmless]], TEN_CPS)
    assert (result.chosen, result.fits) == ((2,), (False,))


def test_a_neighbour_is_cut_to_make_room_in_a_shared_cue():
    script = script_of(("Well, I know. Ames sold the mill.", 27))
    result = arrange(script, [options("Well, I know.", "I know."), options("Ames sold the mill.")], TEN_CPS)
    assert result.texts == ("I know. Ames sold the mill.",)


def test_a_certain_overrun_is_spread_evenly():
    script = script_of(("one two three", 30), ("four five six", 30))
    result = arrange(script, [options("wort " * 20)], TEN_CPS, "de")
    assert [len(text.split()) for text in result.texts] == [10, 10]


def test_words_stay_with_their_moment():
    script = script_of(("Today", 40), ("we sell flour and oats", 40))
    wording = Wording("Am heutigen Tage verkaufen wir Mehl", None, (0, 0, 0, 2, 1, 3))
    assert arrange(script, [[Choice(wording)]], TEN_CPS, "de").texts == (
        "Am heutigen Tage",
        "verkaufen wir Mehl",
    )


def test_a_word_is_held_when_there_are_more_cues():
    result = arrange(script_of(("That is", 20), ("all right.", 20)), [options("Gut.")], TEN_CPS, "de")
    assert result.texts == ("Gut.", "Gut.")
    assert result.notes == (("It has fewer words than cues, so a word is held over several.",),)


def test_an_empty_wording_empties_no_cue():
    result = arrange(script_of(("Hm, yes.", 2)), [options("", " ")], TEN_CPS, "de")
    assert result.texts == ("Hm, yes.",)
    assert result.notes == (("Its new text was empty, so the source stands in for it.",),)


def test_rewrapping_alone_mends_a_line_limit():
    script = script_of(("<i>We sold it, and left.</i>", 50), ("1 2 3 4 5 6 7 8", 50))
    result = arrange(script, unchanged(script), Limits(10, line_length=12, max_lines=2))
    assert result.texts == ("<i>We sold it,\nand left.</i>", "1 2 3 4\n5 6 7 8")


def test_hard_cases_are_untouched_when_nothing_needs_to_change(shared):
    unreadable = ("damaged-timing-line.srt", "other-format-named-srt.srt")
    for path in sorted((shared / "subtitles/cases").glob("*.*t")):
        if path.name not in unreadable:
            script = read_script(read(path).cues, "en")
            assert arrange(script, unchanged(script), Limits(100)).texts == tuple(c.text for c in script.cues)


WORDS = ["the", "mill", "Ames", "sold", "and", "flour,", "today.", "Why?", "no", "磨坊", "é", "12"]
MARKS = [
    "\n",
    "\n- ",
    " >> ",
    "<i>",
    "</i>",
    "<b>",
    "</b>",
    "{\\an8}",
    "♪",
    "🎉",
    " [sighs]",
    "...",
    "\u200f",
]
MARKS += ["\nROSE: ", "(", ")", "<00:01.000>", "&amp;", " ?", "«", "。"]
LIMITS = st.sampled_from(
    [TEN_CPS, Limits(10, 14, 2), Limits(10, 12), Limits(10, None, 1), Limits(10, 12, 3), Limits(10, 20, 1)]
)


def cue_texts(parts, size):
    joined = st.lists(st.tuples(st.sampled_from(parts), st.sampled_from([" ", " ", ""])), max_size=size)
    return joined.map(lambda pairs: "".join(part + gap for part, gap in pairs).strip())


@st.composite
def marked_scripts(draw):
    cues = st.tuples(cue_texts(WORDS * 3 + MARKS, 12), st.integers(0, 45))
    return script_of(*draw(st.lists(cues, min_size=1, max_size=4)), escaped=draw(st.booleans()))


@st.composite
def greek_choices(draw, script):
    """New words in a script of their own, so that they can be told from everything that is put back."""
    choices = []
    for sentence in script.sentences:
        own = []
        for number in range(draw(st.integers(1, 3))):
            words = st.text("αβγδ", min_size=1, max_size=8)
            words = draw(st.lists(words, min_size=len(sentence.pieces), max_size=9))
            origin = st.none() | st.integers(0, sentence.pieces[-1].end - 1)
            origins = draw(st.none() | st.tuples(*[origin] * len(words)))
            own.append(Choice(Wording(" ".join(words), None, origins), 0.2 * number, number == 2))
        choices.append(own if sentence.kind == "speech" else options("xyz uvw"))
    return choices


def greek(text):
    return "".join(char for char in text.lower() if char in "αβγδ")


def printed(text):
    return sorted(char for char in text.upper() if char.isprintable() and char != " ")


def marks(cue):
    tags = {token.raw for token in tokens(cue) if token.is_tag}
    return tags, Counter(char for char in visible(cue) if char in "♪🎉[]")


@settings(max_examples=200)
@given(marked_scripts(), LIMITS, st.data())
def test_words_and_marks_survive(script, limits, data):
    choices = data.draw(greek_choices(script))
    result = arrange(script, choices, limits, "el")
    taken = [own[number] for own, number in zip(choices, result.chosen, strict=True)]
    new = [replace(cue, text=text) for cue, text in zip(script.cues, result.texts, strict=True)]
    if script.rolling:
        return
    assert greek("".join(result.texts)) == greek("".join(choice.wording.text for choice in taken))
    for before, after in zip(script.cues, new, strict=True):
        assert marks(after) == marks(before)
        assert after == before or all(line.strip() for line in visible(after).split("\n"))
    for sentence, choice, fits in zip(script.sentences, taken, result.fits, strict=True):
        assert fits == all(not limits.broken(new[cue]) for cue in sentence.cues)
        assert fits or not choice.loses_content
        assert sentence.kind == "sound" or all(greek(result.texts[cue]) for cue in sentence.cues)


@settings(max_examples=200)
@given(marked_scripts())
def test_text_that_fits_is_byte_identical_and_within_its_budget(script):
    cues = [replace(cue, end_ms=cue.start_ms + count_chars(visible(cue))) for cue in script.cues]
    script, limits = read_script(cues, "en"), Limits(cps=1000)
    assert arrange(script, unchanged(script), limits).texts == tuple(cue.text for cue in cues)
    fulls = [sentence.text for sentence in script.sentences]
    assert all(
        each.share_chars >= count_chars(full)
        for each, full in zip(budgets(script, fulls, limits), fulls, strict=True)
    )


@settings(max_examples=200)
@given(marked_scripts())
def test_rewrapping_keeps_every_character(script):
    result = arrange(script, unchanged(script), Limits(cps=1000, line_length=10))
    before = "".join(visible(cue) for cue in script.cues)
    after = "".join(
        visible(replace(cue, text=text)) for cue, text in zip(script.cues, result.texts, strict=True)
    )
    assert printed(after) == printed(before)


def every_way(search, script, choices, number):
    """Each choice and split of one sentence: its cost, whether it loses content, and its fills."""
    for index, choice in enumerate(choices[number]):
        spread = search.spread(number, index)
        for ends in product(*spread.ends):
            ranges = list(pairwise((0, *ends)))
            if all(start < end for start, end in ranges):
                fills = [Fill(spread.draft, *spread.words(*each)) for each in ranges]
                cost = choice.cost + sum(costs[end] for costs, end in zip(spread.ends, ends, strict=True))
                cost += sum(spread.piling_cost(i, f.draft.chars(f.start, f.end)) for i, f in enumerate(fills))
                yield cost, choice.loses_content, dict(zip(script.sentences[number].cues, fills, strict=True))


def cost_of(search, ways):
    total = sum(cost for cost, _, _ in ways)
    for cue, room in enumerate(search.rooms):
        fills = [own[cue] for _, _, own in ways if cue in own]
        if fills:
            chars = sum(fill.draft.chars(fill.start, fill.end) for fill in fills)
            cost, fits = room.judge(Load(chars, False, False, 1000), lambda fills=fills: fills)
            assert fits == room.fits(room.text(fills)[0])
            total += cost if fits or not any(lossy for _, lossy, own in ways if cue in own) else inf
    return total


@settings(max_examples=100)
@given(
    st.lists(
        st.tuples(cue_texts(["mill", "and", "flour", "Sold."], 3), st.integers(0, 30)), min_size=1, max_size=3
    ),
    st.sampled_from([TEN_CPS, Limits(10, None, 1)]),
    st.data(),
)
def test_search_finds_what_brute_force_finds(cues, limits, data):
    script = script_of(*cues)
    choices = data.draw(greek_choices(script))
    search = Search(script, choices, limits, "el")
    ways = [list(every_way(search, script, choices, number)) for number in range(len(choices))]
    least = min(cost_of(search, each) for each in product(*ways))
    assert arrange(script, choices, limits, "el").cost == pytest.approx(least)


def test_no_word_moves_over_a_pause():
    script = script_of(("The prize goes to...", 40), ("...old Ames of the mill.", 20))
    assert arrange(script, unchanged(script), TEN_CPS).texts == tuple(cue.text for cue in script.cues)


def test_japanese_stays_in_its_cue():
    cues = [Cue(0, 2000, "明日の朝は"), Cue(2000, 2900, "ゆっくり川まで歩こう。")]
    script = read_script(cues, "ja")
    assert len(script.sentences) == 1
    assert arrange(script, unchanged(script), TEN_CPS).texts == tuple(cue.text for cue in cues)


def test_a_japanese_line_breaks_after_an_ending_and_not_inside_a_compound():
    script = read_script([Cue(0, 9000, "川まで歩く練習時間です。")], "ja")
    assert arrange(script, unchanged(script), Limits(10, 8, 2)).texts == ("川まで歩く\n練習時間です。",)
