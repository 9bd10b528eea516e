import pytest

from subfit.engine.translator import Translation
from subfit.fitting.postediting.second_opinion import SecondOpinion
from subfit.fitting.postediting.wording import surest

SOURCE, DRAFT = "The dog does not bark at 3 cats.", "Die Hund bellt 3 Katzen nicht an."
BETTER = DRAFT.replace("Die", "Der")


def scored(*rows):
    return [Translation(text, total / 10, 9, True) for text, total in rows]


def test_a_wording_must_be_near_to_the_draft_and_far_likelier():
    assert surest(DRAFT, -2.5, scored((BETTER, -1))) == DRAFT
    assert surest(DRAFT, -9, scored((BETTER, -1))) == BETTER
    assert surest(DRAFT, -9, scored((BETTER.replace(".", "!"), -1))) == DRAFT
    assert surest(DRAFT, -9, scored(("Hier stehen jetzt lauter ganz andere Worte.", -1))) == DRAFT
    assert surest(DRAFT, -9, []) == DRAFT


@pytest.mark.parametrize(
    ("suggested", "is_taken"),
    [(BETTER, True), (BETTER.replace("nicht ", ""), False), (BETTER.replace("3", "4"), False)],
)
def test_a_suggestion_is_taken_only_if_it_keeps_the_facts(edit, monkeypatch, suggested, is_taken):
    monkeypatch.setattr(SecondOpinion, "suggestions", lambda *_: {(SOURCE, DRAFT): suggested})
    result = edit((SOURCE, DRAFT))
    assert (result.texts, result.kinds) == (([suggested], ["mended-wording"]) if is_taken else ([DRAFT], []))
