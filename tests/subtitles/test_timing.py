from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.subtitles.timing import Grid, gaps_ms, leeways

FRAMES = Limits(min_gap_ms=83, min_duration_ms=833, max_duration_ms=7000)
TOUCHING = Limits(min_gap_ms=1000, cues_may_touch=True, overhang_ms=1500)


@pytest.mark.parametrize(
    ("limits", "end_ms", "next_ms", "wanted_ms", "ends_ms"),
    [
        (FRAMES, 2001, 9000, 2200, 2200),
        (FRAMES, 2001, 9000, 1000, 2001),
        (FRAMES, 2001, 9000, 5000, 2501),  # the overhang
        (FRAMES, 2001, 2300, 5000, 2217),  # the gap
        (FRAMES, 6801, 9000, 8000, 7000),  # the longest duration
        (FRAMES, 601, 9000, 0, 833),  # the shortest
        (FRAMES, 2001, 2001, 0, 1918),  # a gap is opened
        (FRAMES, 851, 851, 0, 851),  # but not by making the cue too short
        (FRAMES, 2001, 1500, 5000, 2001),  # an overlap is left alone
        (Limits(), 2001, 2001, 5000, 2001),
        (TOUCHING, 2001, 2400, 0, 2400),
        (TOUCHING, 2001, 3400, 2300, 2300),
        (TOUCHING, 2001, 3400, 2500, 3400),
        (TOUCHING, 2001, 4000, 5000, 3000),
    ],
)
def test_where_a_cue_ends(limits, end_ms, next_ms, wanted_ms, ends_ms):
    first, _ = leeways([Cue(0, end_ms, "a"), Cue(next_ms, next_ms + 1000, "b")], limits)
    assert first.end_for(wanted_ms) == ends_ms


@pytest.mark.parametrize(
    ("end_ms", "around"),
    [(1230, (2010, 2020)), (1240, (2000, 2040)), (1042, (2000, 2042)), (1237, (2013, 2013))],
)
def test_new_times_stay_on_the_files_frames_or_hundredths(end_ms, around):
    grid = Grid.of([Cue(0, end_ms, "a")])
    assert (grid.down(2013), grid.up(2013)) == around


@given(
    st.lists(st.tuples(st.integers(0, 20_000), st.integers(-10, 8000), st.integers(0, 9000)), max_size=8),
    st.sampled_from([FRAMES, TOUCHING, Limits()]),
)
def test_no_end_breaks_a_rule_that_was_kept(rows, limits):
    cues = [Cue(start_ms, start_ms + duration_ms, "a") for start_ms, duration_ms, _ in rows]
    new = [
        replace(cue, end_ms=leeway.end_for(cue.start_ms + row[2]))
        for cue, leeway, row in zip(cues, leeways(cues, limits), rows, strict=True)
    ]
    for old, cue, old_gap, gap in zip(cues, new, gaps_ms(cues), gaps_ms(new), strict=True):
        assert cue.end_ms - old.end_ms <= limits.overhang_ms
        assert cue.duration_ms >= min(old.duration_ms, limits.min_duration_ms or 1)
        assert cue.duration_ms <= max(old.duration_ms, 7000)
        assert gap is None or gap == old_gap or (gap >= 0 and limits.allows_gap(gap))
