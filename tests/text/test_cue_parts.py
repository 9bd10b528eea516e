from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import visible
from subfit.subtitles.timing import Grid
from subfit.text.cue_parts import split_cue

LIMITS = Limits(17, 42, 2, min_gap_ms=80)
FIRST, SECOND = "We left the mill before dawn,", "and nobody saw us go down."


def split(text, duration_ms=6000, width=90, lang="en", **spelling):
    return split_cue(Cue(0, duration_ms, text, **spelling), width, lang, LIMITS, Grid())


def test_time_goes_by_the_share_of_the_text_and_leaves_the_gap():
    assert split(f"{FIRST} {SECOND}", 5700) == [Cue(0, 2920, FIRST), Cue(3000, 5700, SECOND)]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("{\\an8}<i>A B</i>", ["{\\an8}<i>A</i>", "{\\an8}<i>B</i>"]),
        ("<i>A</i>\n<i>B</i>", ["<i>A</i>", "<i>B</i>"]),
        ("<b><i>A</i></b> B", ["<b><i>A</i></b>", "B"]),
        ("A <u>B</u>", ["A", "<u>B</u>"]),
        ("<v Ann>A\nB", ["<v Ann>A", "<v Ann>B"]),
        ("{\\i1}A B{\\i0}", ["{\\i1}A{\\i0}", "{\\i1}B{\\i0}"]),
        ("- A\n- B", ["A", "B"]),
    ],
)
def test_each_part_has_its_tags_and_no_lone_dash(text, parts):
    def filled(pattern):
        return pattern.replace("Ann", "Eve").replace("A", FIRST).replace("B", SECOND)

    assert [cue.text for cue in split(filled(text))] == [filled(part) for part in parts]


@pytest.mark.parametrize(
    ("text", "duration_ms"),
    [
        (f"{FIRST} {SECOND}", 1900),
        (f"♪ {FIRST} {SECOND} ♪", 6000),
        (f"{FIRST} <00:00:03.000>{SECOND}", 6000),
        (f"[{FIRST} {SECOND}]", 6000),
        (f"我们天亮前离开了磨坊。\n{FIRST} {SECOND}", 6000),
        ("THE OLD MILLER: Everyone here sleeps late", 6000),
    ],
)
def test_what_has_no_good_place_stays_whole(text, duration_ms):
    assert split(text, duration_ms) == [Cue(0, duration_ms, text)]


def test_a_longer_translation_makes_more_parts():
    text = "We got up, we fed the hens, we shut the gate, we walked off."
    assert [len(split(text, 9000, width)) for width in (90, 300)] == [2, 4]


def test_chinese_gets_no_spaces():
    parts = split("我们天亮前离开了磨坊，没有人看见我们下山。", lang="zh")
    assert [cue.text for cue in parts] == ["我们天亮前离开了磨坊，", "没有人看见我们下山。"]


PIECES = [
    "mill",
    "and",
    "we",
    "go,",
    "Yes.",
    "<i>",
    "</i>",
    "\n",
    "\n- ",
    "&amp;",
    "(",
    ")",
    "川。",
    "\u200f",
    "?",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60), st.integers(1, 40_000), st.booleans())
def test_no_text_is_lost_and_the_parts_fill_the_cue_in_order(pieces, duration_ms, escaped):
    def letters(*cues):
        return [char for cue in cues for char in visible(cue) if not char.isspace() and char != "-"]

    text = " ".join(pieces)
    parts = split(text, duration_ms, 2 * len(text), escaped=escaped)
    assert letters(*parts) == letters(Cue(0, 1, text, escaped))
    assert (parts[0].start_ms, parts[-1].end_ms) == (0, duration_ms)
    assert all(after.start_ms - before.end_ms == 80 for before, after in pairwise(parts))
    assert len(parts) == 1 or all(part.duration_ms >= 1000 for part in parts)
