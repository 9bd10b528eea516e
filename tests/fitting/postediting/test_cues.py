"""Shifted text, loops and gaps."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from subfit.errors import SubfitError

STORM = ("A storm is coming from the west.", "Ein Sturm kommt von Westen.")
BOATS = ("The boats stay in the harbour.", "Die Boote bleiben im Hafen.")
NETS = ("The nets are drying in the sun.", "Die Netze trocknen in der Sonne.")
BREAD = ("We eat bread and cheese.", "Wir essen Brot und Käse.")
LINES = [STORM, BOATS, NETS, BREAD]


def test_a_sound_draft_stays_as_it_is_and_loads_no_translator(edit):
    draft = "<i>Ein Sturm  kommt\nvon Westen.</i>"
    result = edit((STORM[0], draft), ("OK, Tom!", "OK, Tom!"), answers={})
    assert (result.raw, result.kinds, result.loads) == ([draft, "OK, Tom!"], [], 0)
    assert result.fitted.sentences[0].original == STORM[0]


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines=st.permutations(LINES), count=st.integers(2, 4))
def test_a_run_of_early_cues_is_moved_back(edit, lines, count):
    source, right = zip(*lines, strict=True)
    early = [f"{right[0]} {right[1]}", *right[2:count], "", *right[count:]]
    result = edit(*zip(source, early, strict=True))
    assert (result.texts, result.kinds, result.loads) == (list(right), ["mended-shifted"], 0)


def test_a_late_sentence_goes_back_in_its_italics(edit):
    result = edit((f"{STORM[0]} {BREAD[0]}", STORM[1]), (NETS[0], f"<i>{BREAD[1]} {NETS[1]}</i>"))
    assert result.texts == [f"{STORM[1]} <i>{BREAD[1]}</i>", f"<i>{NETS[1]}</i>"]


def test_another_word_order_is_no_shift(edit):
    pairs = [("I know that you have seen", "Ich weiß, dass du das Schiff"), ("the ship.", "gesehen hast.")]
    assert edit(*pairs).kinds == []


@pytest.mark.parametrize(
    ("source", "draft", "wanted"),
    [
        ("It is very cold.", "<b>Es ist sehr kalt, kalt, kalt, kalt!</b>", "<b>Es ist sehr kalt!</b>"),
        ("I know the way.", "Ich kenne den Weg. Ich kenne den Weg.", "Ich kenne den Weg."),
        ("Go, go, go, go!", "Los, los, los, los!", "Los, los, los, los!"),
        ("No!", "Nein, nein, nein!", "Nein, nein, nein!"),
    ],
)
def test_a_loop_is_undone_and_emphasis_is_not(edit, source, draft, wanted):
    assert edit((source, draft)).raw == [wanted]


def test_empty_and_untranslated_cues_are_translated(edit):
    result = edit((STORM[0], ""), NETS, (BOATS[0], f"<i>{BOATS[0]}</i>"), answers=dict(LINES))
    assert result.raw == [STORM[1], NETS[1], f"<i>{BOATS[1]}</i>"]
    assert (result.kinds, result.loads) == (["mended-missing", "mended-untranslated"], 1)


@pytest.mark.parametrize("answers", [None, {STORM[0]: "Kein Sturm kommt von Westen."}])
def test_without_a_sound_translation_they_are_flagged(edit, answers):
    result = edit((STORM[0], ""), NETS, (BOATS[0], BOATS[0]), answers=answers)
    assert (result.raw, result.kinds) == (["", NETS[1], BOATS[0]], ["missing", "untranslated"])
    assert ("only flagged" in " ".join(result.fitted.notes)) == (answers is None)


def test_a_line_with_no_cue_is_flagged(edit):
    result = edit(STORM, (BREAD[0], None), NETS)
    assert f"The draft has no cue for “{BREAD[0]}”, at 00:00:04.100." in result.reasons


def test_another_programme_is_refused(edit):
    others = ["Wer hat den Schlüssel?", "Das Gesetz ist ungerecht.", "Mir tut der Kopf weh."]
    with pytest.raises(SubfitError, match="different programmes"):
        edit(*[(source, other) for source, _ in LINES for other in others])
