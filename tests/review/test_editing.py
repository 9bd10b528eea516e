import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import subfit
from subfit.errors import SubfitError
from subfit.review.entries import timing_advice
from subfit.review.export import current_report
from subfit.review.opening import open_review
from subfit.subtitles.markup import visible
from tests.fitted_film import CUT, GULLS, HOME, NO, NORA, OPEN, WALK


def texts(session):
    return [cue.text for cue in session.sheet.cues]


def review_of(film, *cues, name="other.srt", lang="en"):
    blocks = (
        f"{n + 1}\n00:00:{2 * n:02},000 --> 00:00:{2 * n + 2:02},000\n{text}\n" for n, text in enumerate(cues)
    )
    film.with_name(name).write_text("\n".join(blocks))
    return open_review(subfit.compress(name, lang=lang, cps=30).output)


@pytest.mark.parametrize(
    ("number", "wording", "position", "text"),
    [
        (OPEN, "Is that open today?", 1, "- Is that <i>open</i> today?\n- No."),
        (NO, "Not\nyet. ", 1, "- Is it <i>open</i>?\n- Not yet."),
        (NORA, "Never.", 4, "[gulls crying]\nNORA: Never."),
        (GULLS, "gulls", 4, "[gulls]\nNORA: No."),
        (WALK, "We walked along the beach until dusk.", 3, "until dusk."),
        (HOME, "<b>Stay</b>.", 5, "<\u2060b>Stay<\u2060/b>."),
    ],
)
def test_an_edit_changes_its_own_words_and_nothing_else(session, number, wording, position, text):
    expected = texts(session)
    expected[position] = text
    session.edit(number, wording)
    assert texts(session) == expected


@pytest.mark.parametrize("first", ["[Sighs] Note: no. Never. ♪", "Yes.", "A - b (c) d", "<b>Stay</b>."])
def test_whatever_was_typed_can_be_replaced_again(session, first):
    before = texts(session)
    session.edit(WALK, first)
    session.edit(WALK, "We walked along the beach until the sun went down.")
    assert " ".join(texts(session)) == " ".join(before)


WORDS = st.sampled_from(["we", "No.", "far", "(so)", "[ha]", "open?", "Nora:", "1,5", "海", "بحر", "…", "-"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(number=st.sampled_from([CUT, OPEN, NO, NORA, HOME]), words=st.lists(WORDS, max_size=12))
def test_the_cues_show_the_wording_and_a_reset_restores_them(session, number, words):
    before, wording = texts(session), " ".join(["So", *words, "then."])
    session.edit(number, wording)
    shown = "".join(visible(verdict.cue) for verdict in session.entries[number].verdicts)
    assert "".join(wording.split()) in "".join(shown.split())
    session.reset(number)
    assert texts(session) == before


def test_flags_and_counts_follow_the_wording(session):
    assert [flag.kind for flag in session.entries[HOME].flags] == ["too-long", "cps"]
    session.edit(HOME, "Nobody went home at all.")
    assert [flag.kind for flag in session.entries[HOME].flags] == ["cps"]
    session.edit(HOME, "Nobody left.")
    assert (session.entries[HOME].flags, session.entries[HOME].load) == ((), 0.706)
    assert (
        timing_advice(session.sheet, session.entries[HOME])
        == "1.2 s more would keep everything.\nCue 6 lacks 1.12 s."
    )


def test_the_earlier_and_the_full_wording_stay_among_the_alternatives(session):
    written, (other, full) = session.entries[CUT].sentence.text, session.entries[CUT].alternatives
    session.edit(CUT, other)
    assert session.entries[CUT].alternatives == (written, full)


def test_cue_text_is_taken_as_it_is_and_the_sentences_follow(session):
    session.edit_cues(WALK, {2: "We strolled", 3: "along the beach\nuntil sunset."})
    session.edit_cues(OPEN, {1: "- Is it shut?\n- Yes, sadly."})
    session.edit_cues(GULLS, {4: "[birds]\nNINA: No."})
    assert [each.sentence.text for each in session.entries[OPEN:HOME]] == [
        "Is it shut?",
        "Yes, sadly.",
        "We strolled along the beach until sunset.",
        "No.",
        "birds",
    ]
    assert texts(session)[3] == "along the beach\nuntil sunset."


def test_text_that_would_break_the_file_is_refused(session):
    with pytest.raises(SubfitError, match="timing line"):
        session.edit_cues(CUT, {0: "Far.\n00:00:01,000 --> 00:00:02,000\nAway."})
    with pytest.raises(SubfitError, match="needs words"):
        session.edit(CUT, " ")
    assert not session.can_undo


def test_undo_and_redo_reach_across_a_save(session, output):
    session.edit(HOME, "Nobody left.")
    session.accept(HOME)
    session.save()
    assert (session.undo(), session.undo(), session.undo(), session.is_saved) == (HOME, HOME, None, False)
    assert open_review(output).work.decisions == {}
    assert (session.redo(), session.entries[HOME].decision.accepted, session.is_saved) == (HOME, False, True)


def test_an_amended_edit_starts_from_the_cue_as_it_was(session):
    session.edit(OPEN, "Is")
    session.amend(lambda: session.edit(OPEN, "Is it still open?"))
    assert texts(session)[1] == "- Is it still <i>open</i>?\n- No."
    session.undo()
    assert not session.can_undo


def test_dots_between_cues_and_capitals_stay(film):
    session = review_of(film, "WE WAITED FOR THE...", "...BOAT ALL DAY.", "IT NEVER CAME.")
    session.edit(0, "We stood by for the boat all night.")
    assert texts(session)[:2] == ["WE STOOD BY FOR THE...", "...BOAT ALL NIGHT."]


def test_words_that_are_in_no_sentence_stay(film):
    session = review_of(film, "Count them. 42. Good.")
    session.edit(0, "Count.")
    assert texts(session) == ["Count. 42. Good."]


def test_a_rolling_caption_changes_wherever_it_is_repeated(film):
    session = review_of(
        film, "It is late.", "It is late.\nWe must go.", "We must go.\nCome on.", "Come on.\nNow."
    )
    session.edit(1, "We should go.")
    assert texts(session)[1:3] == ["It is late.\nWe should go.", "We should go.\nCome on."]


def test_japanese_is_edited_without_spaces(film):
    session = review_of(film, "船は遅れています。\n港で待ちましょう。", lang="ja")
    session.edit(1, "駅で待とう。")
    assert "".join(texts(session)[0].split("\n")) == "船は遅れています。駅で待とう。"


def test_the_report_tells_the_reviewed_text(session):
    session.edit(HOME, "Nobody left.")
    cue = current_report(session).cues[5]
    assert (cue.source, cue.text, cue.cps, cue.flags) == (
        "Nobody wanted to go home that night.",
        "Nobody left.",
        12,
        (),
    )
