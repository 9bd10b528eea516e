import numpy as np

from subfit.text.align import derived, spelled_origins, translated_origins
from subfit.text.phrasing import break_costs
from subfit.text.wording import Wording
from subfit.text.words import tokenize


def test_cut_words_keep_their_places():
    assert spelled_origins("Well, we will row home.", "We'll row home.") == (0, 3, 4)


def test_translated_words_follow_their_best_match():
    source, text = "I saw Ann.", "Ann sah ich."
    likeness = np.eye(4)[[2, 1, 0, 3]]
    assert translated_origins(source, tokenize(source, "en"), text, tokenize(text, "de"), likeness) == (
        2,
        1,
        0,
    )


def test_a_cut_inherits_origins_and_break_costs():
    parent = Wording("the old boat sank", (1.5, 1.1, 0.4, 0.0), (3, None, 1, 0))
    assert derived(parent, "the boat sank") == Wording("the boat sank", (1.5, 0.4, 0.0), (3, 1, 0))


def test_breaks_spare_articles_and_names(parse):
    analysis = "PROPN:3:nsubj PROPN:1:flat FINITE:0:root DET:5:det NOUN:3:obj ADP:7:case NOUN:3:obl"
    costs = break_costs(parse("Ann Lee rowed the boat at dawn", analysis))
    assert min(costs[0], costs[3], costs[5]) >= 1
    assert min(range(6), key=costs.__getitem__) == 4
