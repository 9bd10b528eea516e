import pytest

from subfit.engine.translator import Translation
from subfit.fitting.postediting.edit_kinds import kind_of
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.postediting.wording import credit_of, surest

SOURCE, DRAFT = "The dog does not bark at 3 cats.", "Die Hund bellt 3 Katzen nicht an."
BETTER = DRAFT.replace("Die", "Der")


def scored(*rows):
    return [Translation(text, total / 10, 9, True) for text, total in rows]


def test_other_words_need_more_gain_than_grammar_and_a_good_file_more_than_a_rough_one():
    other, rough, good = DRAFT.replace("Hund", "Köter"), credit_of(30, 100), credit_of(5, 100)
    assert surest(DRAFT, "de", -2.5, rough, scored((other, -1), (BETTER, -1.2))) == BETTER
    assert surest(DRAFT, "de", -2.5, good, scored((BETTER, -1))) == DRAFT
    assert surest(DRAFT, "de", -9, good, scored((other, -1))) == other
    assert surest(DRAFT, "de", -9, rough, scored((BETTER, -1), (DRAFT, -1.5))) == DRAFT
    assert surest(DRAFT, "de", -9, rough, []) == DRAFT
    assert credit_of(1, 2) == good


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
    monkeypatch.setattr(SecondOpinion, "suggestions", lambda *_: {(SOURCE, DRAFT): suggested})
    result = edit((SOURCE, DRAFT))
    assert (result.texts, result.kinds) == (([suggested], ["mended-wording"]) if is_taken else ([DRAFT], []))


def test_the_shipped_editor_mends_grammar_and_leaves_sound_sentences(edit):
    pairs = [
        ("Yesterday Greta sold her old boat.", "Gestern Greta verkaufte ihr altes Boot."),
        ("I have absolutely no idea what you mean.", "Keine Ahnung, was du meinst."),
    ]
    result = edit(*pairs, adapter=None)
    assert result.texts == ["Gestern verkaufte Greta ihr altes Boot.", pairs[1][1]]
    assert (result.kinds, result.loads) == (["mended-wording"], 0)
