from dataclasses import replace

import pytest

from subfit.fitting.candidates import Candidate
from subfit.fitting.course import Wordings, fit
from subfit.progress import SILENT
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.wording import Wording

FERRY = "The old ferry is late."  # 22 characters
RETIME = Limits(10, retime=True)
LATER = Cue(20_001, 22_000, "Go.")


def run(cues, limits, translations=None, lang="de"):
    """Shortening drops the word "old"."""

    def full(sentences):
        return [Candidate(Wording((translations or {}).get(each.text, each.text))) for each in sentences]

    def shorter(requests):
        return [
            [Candidate(Wording(r.full.text.replace("old ", "")), 0.2, loses_content=True)] for r in requests
        ]

    return fit([*cues, LATER], Wordings("en", lang if translations else "en", full, shorter), limits, SILENT)


def test_without_retime_words_go_and_the_report_names_the_time_that_would_keep_them():
    fitted = run([Cue(0, 1900, FERRY)], Limits(10))
    cut, whole = fitted.sentences
    assert (fitted.retimed, cut.text, cut.extra_ms, whole.extra_ms) == ({}, "The ferry is late.", 300, None)
    assert cut.flags[0].reason.endswith(" 0.3 s more would keep everything.")


def test_the_time_named_for_each_cue_is_enough():
    cues = [Cue(0, 1000, "The old ferry"), Cue(2000, 3000, "is late again.")]
    extras = run(cues, Limits(10)).sentences[0].extra_ms_by_cue
    longer = [replace(cue, end_ms=cue.end_ms + extra) for cue, extra in zip(cues, extras, strict=True)]
    assert (extras, run(longer, Limits(10)).sentences[0].is_whole_and_fits) == ((300, 400), True)


def test_no_time_is_named_where_a_line_limit_cost_the_words():
    cut, _ = run([Cue(0, 1900, FERRY)], Limits(10, 20, 1)).sentences
    assert (cut.text, cut.extra_ms) == ("The ferry is late.", None)


@pytest.mark.parametrize(
    ("end_ms", "new_end_ms", "text", "extra_ms"),
    [(1900, 2200, FERRY, None), (1500, 1800, "The ferry is late.", 400), (1000, 1500, FERRY, 700)],
)
def test_a_cue_takes_time_before_it_loses_words_and_no_more_than_it_needs(end_ms, new_end_ms, text, extra_ms):
    fitted = run([Cue(0, end_ms, FERRY)], RETIME)
    assert fitted.retimed == {0: [Cue(0, new_end_ms, FERRY)]}
    assert (fitted.texts[0], fitted.sentences[0].extra_ms) == (text, extra_ms)


def test_a_translation_is_timed_by_its_own_length():
    assert run([Cue(0, 1900, FERRY)], RETIME, {FERRY: "Sie ist spät."}).retimed == {}
    longer = run([Cue(0, 1900, "It is late.")], RETIME, {"It is late.": "Es ist schon sehr spät."})
    assert longer.retimed == {0: [Cue(0, 2300, "It is late.")]}


def test_a_translation_is_split_by_its_own_length():
    source, limits = "We waited, but it never came.", Limits(20, 30, 1, retime=True)
    assert run([Cue(0, 6000, source)], limits).retimed == {}
    fitted = run(
        [Cue(0, 6000, source)], limits, {source: "Wir haben lange gewartet, aber sie ist nie gekommen."}
    )
    assert fitted.retimed == {0: [Cue(0, 2200, "We waited,"), Cue(2200, 6000, "but it never came.")]}
    assert fitted.texts[:2] == ("Wir haben lange gewartet,", "aber sie ist nie gekommen.")


def test_a_cue_that_lingers_is_split_only_under_a_limit():
    cues = [Cue(0, 9000, "We waited all day, but it never came.")]
    assert run(cues, RETIME).retimed == {}
    assert len(run(cues, replace(RETIME, max_duration_ms=7000)).retimed[0]) == 2


def test_a_limit_in_words_is_met_by_cutting_words():
    assert run([Cue(0, 1400, FERRY)], Limits(None, wpm=180)).texts[0] == "The ferry is late."
    assert run([Cue(0, 1700, FERRY)], Limits(None, wpm=180)).texts[0] == FERRY


def test_half_width_characters_leave_room_in_a_line():
    limits, text = Limits(4, 10, 2, counting="half-width"), "Ferry Oneが遅れて、まだ来ていません"
    fitted = run([Cue(0, 5000, FERRY)], limits, {FERRY: text}, "ja")
    assert fitted.texts[0] == "Ferry Oneが遅れて、\nまだ来ていません"


def test_a_translation_gets_the_dashes_of_its_own_language():
    fitted = run([Cue(0, 3000, "-Tea?\n-No.")], Limits(dash="- "), {"Tea?": "Du thé ?", "No.": "Non."}, "fr")
    assert fitted.texts[0] == "- Du thé ?\n- Non."
