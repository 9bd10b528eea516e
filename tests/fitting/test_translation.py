import pytest

from subfit.engine.translator import Translation
from subfit.fitting.options import Options
from subfit.fitting.translation import Pair
from subfit.text.glossary import Glossary


class Phrasebook:
    def __init__(self, answers):
        self.answers = answers

    def translate(self, orders, *_):
        return [self.answers[order.text] for order in orders]


def said(text, **gaps):
    return Translation(text, -0.1, 5, True, **gaps)


def plain(answers, *texts, terms=()):
    return Pair(Phrasebook(answers), "en", "de", Options(), Glossary(terms)).plain(
        texts or list(answers), lambda _: None
    )


def test_a_lost_letter_is_flagged():
    answers = {"The quay is empty.": [said("Der Ki ist leer.", misspelt=("K_i",))]}
    [[flag]] = (each.faults for each in plain(answers))
    assert (flag.kind, "“K_i”" in flag.reason) == ("characters", True)


def test_addresses_are_kept_from_the_model():
    answers = {"Read X1, or write to X2.": [said("Lies X1, oder schreib an X2.")]}
    [found] = plain(answers, "Read https://example.org/help, or write to mill@example.org.")
    assert found.best.text == "Lies https://example.org/help, oder schreib an mill@example.org."
    assert not found.faults


def test_a_dropped_address_is_flagged():
    [found] = plain(
        {"X1 has the full list.": [said("Dort ist die ganze Liste.")]}, "www.example.org has the full list."
    )
    assert "The translation leaves out “www.example.org”." in [flag.reason for flag in found.faults]


def test_a_name_known_from_elsewhere_is_kept_at_the_start_of_a_sentence():
    answers = {
        "Sit down, Biscuit.": [said("Setz dich, Biscuit.")],
        "Biscuit!": [said("Keks!")],
        "X1!": [said("X1!")],
    }
    assert plain(answers, "Sit down, Biscuit.", "Biscuit!")[1].best.text == "Biscuit!"


def test_a_sentence_without_a_translation_stands_and_is_flagged():
    [found] = plain({"Too much.": []})
    assert (found.best.text, [flag.kind for flag in found.faults]) == ("Too much.", ["untranslated"])


FERRY = [("ferry", "Fährschiff")]
LATE = {"The ferry is late.": [said("Die Fähre ist spät.")]}


def test_a_term_is_put_into_the_source_so_that_the_grammar_follows():
    answers = LATE | {"The Fährschiff is late.": [said("Das Fährschiff ist spät.")]}
    [found] = plain(answers, "The ferry is late.", terms=FERRY)
    assert (found.best.text, found.faults) == ("Das Fährschiff ist spät.", ())


@pytest.mark.parametrize(("last_try", "kinds"), [("Das X1 ist spät.", []), ("Es ist spät.", ["glossary"])])
def test_then_a_label_carries_it_and_a_miss_is_flagged(last_try, kinds):
    answers = LATE | {
        "The Fährschiff is late.": LATE["The ferry is late."],
        "The X1 is late.": [said(last_try)],
    }
    [found] = plain(answers, "The ferry is late.", terms=FERRY)
    assert ("Fährschiff" in found.best.text, [flag.kind for flag in found.faults]) == (not kinds, kinds)
