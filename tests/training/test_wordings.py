from subfit.training.judgements import judged_groups
from subfit.training.marks import parse_marked
from subfit.training.wordings import shorter_wordings

MARKED = [
    parse_marked("en", row)
    for row in ["{1 We will|We'll} row.", "So {1 we will|we'll} row.", "Yes, we will."]
]


def test_a_marked_wording_knows_how_often_it_was_chosen():
    table = shorter_wordings(MARKED, [], [["en", "In order to", "to"]], [])
    assert table["en"] == {"we will": [("we'll", 1, 0.4)], "in order to": [("to", 1, None)]}


def test_a_wording_that_mostly_did_harm_is_left_out():
    judged = judged_groups([["en", "Yes, we will.", "Yes, we'll.", "broken"]])
    assert shorter_wordings(MARKED, judged, [], [])["en"] == {}


def test_a_rare_wording_needs_vetting():
    marked = [parse_marked("en", "We {1 purchased|bought} {1 rowing boats|some}.")]
    assert list(shorter_wordings(marked, [], [], [["en", "purchased", "bought"]])["en"]) == ["purchased"]
