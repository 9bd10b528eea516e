import pytest

from subfit.text.glossary import Glossary, Term


def found(text, *entries):
    return [(term.spelt, term.wanted) for term in Glossary(entries).terms_in(text)]


def test_a_common_noun_matches_in_any_case_and_number_and_a_name_only_as_spelt():
    entries = ("ferry", "Fähre"), ("Will", ""), ("art", "Kunst")
    assert found("Ferries will take Will's artist.", *entries) == [("Ferries", "Fähre"), ("Will", "Will")]


def test_the_longer_of_two_overlapping_terms_counts():
    entries = ("York", ""), ("New York Times", ""), ("C++", ""), ("北京", "Peking")
    assert found("The New York Times likes C++.", *entries) == [("New York Times",) * 2, ("C++",) * 2]
    assert found("我住在北京。", *entries) == [("北京", "Peking")]


@pytest.mark.parametrize(
    ("wanted", "text", "is_in"),
    [
        ("identitate", "Identitatea ta.", True),
        ("identitate", "Două identități.", True),
        ("Knochen", "eines Knochens", True),
        ("Leuchtturm", "bei den Leuchttürmen", True),
        ("Fähre", "Die Autofähre legt ab.", True),
        ("Rote Armee", "mit der Roten Armee", True),
        ("Rat", "Die Karate-Stunde ist ratsam.", False),
        ("l'écluse", "près de l’écluse", True),
        ("Fähre", "Er fährt mit dem Schiff.", False),
    ],
)
def test_a_result_may_inflect_a_term(wanted, text, is_in):
    assert Term("x", wanted).is_in(text) == is_in
