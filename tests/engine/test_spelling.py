import re

import pytest

from subfit.engine.spelling import Speller
from subfit.engine.vocabulary import HOLE


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Ärger mit Öl in Österreich: Ältere Ärzte öffnen Öfen, Äffchen fressen Äpfel und Ähren."),
        ("fr", "Ça va ? À Noël, ma sœur naïve a le cœur égoïste. Êtes-vous en Thaïlande ? Œil pour œil."),
        ("fr", "Ôtez ce maïs aiguë du canoë, quelle coïncidence, un astéroïde !"),
        ("ro", "Și? Știu. Țara ta. Ține asta. Ăsta e Ștefan. Ți-am spus. Și-a luat Șapca. Țările Școlii."),
    ],
)
def test_holes_are_filled(language, text):
    assert Speller(language).restore(re.sub("[ÄÖÇÀÊÔœŒëïȘȚĂ]", HOLE, text), "") == text


@pytest.mark.parametrize(
    ("language", "written", "wanted"),
    [
        ("de", "Arger in Osterreich zu Ostern beim Arzt", "Ärger in Österreich zu Ostern beim Arzt"),
        (
            "fr",
            "Ca va, ma soeur ? A demain. A-t-il de la moelle ?",
            "Ça va, ma sœur ? À demain. A-t-il de la moelle ?",
        ),
        ("ro", "Si ştiţi de Sibiu", "Și știți de Sibiu"),
    ],
)
def test_bare_letters_are_put_right(language, written, wanted):
    assert Speller(language).restore(written, "") == wanted


def test_a_name_is_taken_from_the_source_and_any_other_hole_stays():
    assert Speller("de").restore(f"In S{HOLE}o Paulo, x{HOLE}y", "In Sao Paulo") == f"In Sao Paulo, x{HOLE}y"
