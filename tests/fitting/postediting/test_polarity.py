import pytest

from subfit.fitting.checks.passage import Passage
from subfit.fitting.postediting.polarity import affirmed, negated


@pytest.mark.parametrize(
    ("lang", "plain", "denied"),
    [
        ("de", "Wir haben ein Boot.", "Wir haben kein Boot."),
        ("de", "Das Tor ist offen.", "Das Tor ist nicht offen."),
        ("fr", "Je le vois.", "Je ne le vois pas."),
        ("fr", "Il aime la mer.", "Il n'aime pas la mer."),
        ("es", "Tengo tiempo.", "No tengo tiempo."),
        ("en", "The door is open.", "The door is not open."),
    ],
)
def test_a_negation_can_be_put_in_and_taken_out(lang, plain, denied):
    assert denied in negated(Passage(plain, lang), [])
    assert plain.lower() in map(str.lower, affirmed(Passage(denied, lang)))
