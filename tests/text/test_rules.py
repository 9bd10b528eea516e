from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.rules import verdicts


def broken(limits, *cues):
    return [verdict.broken for verdict in verdicts([Cue(*cue) for cue in cues], limits)]


def test_durations_hold_to_the_millisecond_for_cues_with_text():
    limits = Limits(min_duration_ms=833, max_duration_ms=7000)
    cues = [(0, end_ms, "Go.") for end_ms in (832, 833, 7000, 7001)]
    assert broken(limits, *cues, (0, 5, "<i></i>")) == [("min-duration",), (), (), ("max-duration",), ()]


def test_a_gap_is_to_the_next_in_time():
    cues = [(2000, 3100, "c"), (0, 917, "a"), (1000, 1918, "b"), (3000, 4000, "d"), (3000, 4000, "e")]
    assert broken(Limits(min_gap_ms=83), *cues) == [("gap",), (), ("gap",), (), ()]


def test_a_guide_may_allow_no_gap_at_all():
    cues = [(0, 1000, "a"), (1000, 2000, "b"), (2500, 3000, "c"), (4000, 5000, "d")]
    assert broken(Limits(min_gap_ms=1000, cues_may_touch=True), *cues) == [(), ("gap",), (), ()]


def test_repeats_in_rolling_captions_take_room_but_no_time():
    cues = [(0, 1000, "we go down"), (1000, 1010, "we go down")]
    cues += [(1010, 2010, "we go down\nto the sea"), (2010, 2020, "to the sea")]
    assert broken(Limits(10, max_lines=1, min_duration_ms=500), *cues) == [(), (), ("max-lines",), ()]
