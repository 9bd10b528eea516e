import pytest

from subfit.engine.translator import Translation
from subfit.fitting.postediting.edit_kinds import kind_of
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.postediting.wording import Suggestion, credit_of, surest

SOURCE, DRAFT = "The dog does not bark at 3 cats.", "Die Hund bellt 3 Katzen nicht an."
BETTER = DRAFT.replace("Die", "Der")


def scored(*rows):
    return [Translation(text, total / 10, 9, True) for text, total in rows]


def test_other_words_need_more_gain_than_grammar():
    other = DRAFT.replace("Hund", "Köter")
    assert surest(DRAFT, "de", -3, scored((other, -1), (BETTER, -1.5))) == (BETTER, 0.5)
    assert surest(DRAFT, "de", -9, scored((other, -1))) == (other, 6)
    assert surest(DRAFT, "de", -9, scored((BETTER, -1), (DRAFT, -1.5))) == (DRAFT, 0)
    assert surest(DRAFT, "de", -9, []) == (DRAFT, 0)


def test_only_a_file_with_many_doubts_loses_its_credit():
    assert credit_of(2, 2) == credit_of(8, 100) > credit_of(18, 100) > credit_of(30, 100) == 0


@pytest.mark.parametrize(
    ("new", "kind"),
    [
        ("Gestern hast du Ninas alte Salzgurken gekauft!", "grammar"),
        ("Gestern hast du Nina's alte Salz Gurken bezahlt!", "words"),
        ("Gestern hast du Nina's Salz Gurken gekauft!", None),
        ("Gestern Abend hast du Nina's alte Salz Gurken gekauft!", None),
        ("Gestern haben Sie Nina's alte Salz Gurken gekauft!", None),
        ("Gestern hast du Nina's alte Salz Gurken gekauft.", None),
    ],
)
def test_a_wording_may_not_drop_or_add_nor_change_the_person_or_the_stop(new, kind):
    assert kind_of("Gestern du hast Nina's alte Salz Gurken gekauft!", new, "de") == kind


@pytest.mark.parametrize(
    ("suggested", "is_taken"),
    [(BETTER, True), (BETTER.replace("nicht ", ""), False), (BETTER.replace("3", "4"), False)],
)
def test_a_suggestion_is_taken_only_if_it_keeps_the_facts(edit, monkeypatch, suggested, is_taken):
    monkeypatch.setattr(
        SecondOpinion, "suggestions", lambda *_: {(SOURCE, DRAFT): Suggestion(suggested, True)}
    )
    result = edit((SOURCE, DRAFT))
    assert (result.texts, result.kinds) == (([suggested], ["mended-wording"]) if is_taken else ([DRAFT], []))


def test_a_suggestion_that_is_not_sure_is_only_shown(edit, monkeypatch):
    monkeypatch.setattr(SecondOpinion, "suggestions", lambda *_: {(SOURCE, DRAFT): Suggestion(BETTER, False)})
    result = edit((SOURCE, DRAFT))
    assert (result.raw, result.kinds, BETTER in result.reasons) == ([DRAFT], ["wording"], True)


def test_words_are_not_moved_between_cues(edit, monkeypatch):
    draft, moved = "Ich weiß, dass er ist heute sehr müde.", "Ich weiß, dass er heute sehr müde ist."
    suggested = {("I know that he is very tired today.", draft): Suggestion(moved, True)}
    monkeypatch.setattr(SecondOpinion, "suggestions", lambda *_: suggested)
    result = edit(("I know that he is", "Ich weiß, dass er ist"), ("very tired today.", "heute sehr müde."))
    assert (" ".join(result.raw), result.kinds) == (draft, ["wording"])


def test_the_shipped_editor_mends_grammar_and_leaves_sound_sentences(edit):
    pairs = [
        ("She lives in a small house.", "Sie wohnt in einem kleines Haus."),
        ("I have absolutely no idea what you mean.", "Keine Ahnung, was du meinst."),
    ]
    result = edit(*pairs, adapter=None)
    assert result.texts == ["Sie wohnt in einem kleinen Haus.", pairs[1][1]]
    assert (result.kinds, result.loads) == (["mended-wording"], 0)
