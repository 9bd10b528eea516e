from subfit.fitting.results import Fitted, Flag, SentenceResult
from subfit.report.measure import cue_reports, totals
from subfit.subtitles.document import parse
from subfit.subtitles.limits import Limits
from subfit.text.rules import verdicts

DOCUMENT = parse(
    b"1\n00:00:00,000 --> 00:00:02,000\n<i>Ten chars.</i>\n\n"
    b"2\n00:00:02,000 --> 00:00:03,000\nExactly twenty chars\n\n"
    b"3\n00:00:04,000 --> 00:00:04,000\nNo time.\n\n"
    b"4\n00:00:05,000 --> 00:00:09,000\n"
)
VERDICTS = verdicts(DOCUMENT.cues, Limits(15))


def test_totals():
    limits = Limits(15, line_length=12)
    found = totals(DOCUMENT, verdicts(DOCUMENT.cues, limits), limits, None)
    assert (found.cues, found.within_all, found.within) == (4, 2, {"cps": 2, "line-length": 3})
    assert (found.mean_cps, found.worst_cps) == (10, 20)


def test_broken_limits_are_flagged_whatever_the_pipeline_says():
    reports = cue_reports(DOCUMENT, DOCUMENT, VERDICTS, Limits(15), Fitted((), (), {}, chars_per_token=4))
    assert [[flag.kind for flag in cue.flags] for cue in reports] == [[], ["cps"], ["cps"], []]
    assert (
        reports[1].flags[0].reason
        == "Too fast: 20.0 cps, with 20 characters where 15 fit; it needs 0.4 s more."
    )
    assert [(cue.budget_chars, cue.budget_tokens) for cue in reports] == [(30, 7), (15, 3), (0, 0), (60, 15)]


def test_a_sentences_flags_show_on_its_cues_and_outrank_overruns():
    flag = Flag("negation", "A negation is lost.")
    sentence = SentenceResult((0, 1), "", "", "", 45, risk=0.7, flags=(flag,))
    reports = cue_reports(DOCUMENT, DOCUMENT, VERDICTS, Limits(15), Fitted((), (sentence,), {}))
    assert [flag in cue.flags for cue in reports] == [True, True, False, False]
    assert reports[0].urgency > reports[2].urgency


def test_in_a_shared_cue_a_flag_says_which_sentence_it_means():
    texts = ("Come in.", "The soup has been ready since noon.")
    both = tuple(SentenceResult((0,), "", "", text, 9, flags=(Flag("risky", "Look."),)) for text in texts)
    first, *_ = cue_reports(DOCUMENT, DOCUMENT, VERDICTS, Limits(15), Fitted((), both, {}))
    assert [flag.reason for flag in first.flags] == ["“Come in.”: Look.", "“The soup has been re...”: Look."]
