import pytest

from subfit.fitting.cuts.vetoes import may_delete, may_reword

ROWING = "PRON:2:nsubj FINITE:0:root PART:4:mark VERB:2:xcomp DET:7:det ADJ:7:amod NOUN:4:obj"


@pytest.mark.parametrize(
    ("first", "last", "allowed"), [(5, 5, True), (0, 2, False), (6, 6, False), (5, 6, False)]
)
def test_subjects_and_nouns_stay(parse, first, last, allowed):
    assert may_delete(parse("We want to row the old boat", ROWING), first, last) is allowed


def test_a_separable_verb_keeps_its_particle(parse):
    tree = parse("Wir legen heute ab", "PRON:2:nsubj FINITE:0:root ADV:2:advmod ADP:2:compound", "de")
    assert may_delete(tree, 2, 2)
    assert not may_delete(tree, 2, 3)


def test_contractions_need_what_follows(parse):
    tree = parse("It is what it is.")
    assert may_reword(tree, 0, 1, "it's")
    assert not may_reword(tree, 3, 4, "it's")
    going = parse("We are going to Oslo", "PRON:3:nsubj FINITE_AUX:3:aux VERB:0:root ADP:5:case PROPN:3:obl")
    assert not may_reword(going, 0, 3, "we'll")


def test_a_conjunction_and_a_fixed_phrase_stay_whole(parse):
    analysis = "SCONJ:4:mark SCONJ:1:fixed PRON:4:nsubj FINITE:6:advcl PRON:6:nsubj FINITE:0:root"
    tree = parse("Even though it rains we row", analysis)
    assert [may_delete(tree, *span) for span in [(0, 0), (0, 1), (0, 3)]] == [False, False, True]


def test_dutch_keeps_the_word_that_opens_a_clause(parse):
    analysis = "PRON:2:nsubj FINITE:0:root SCONJ:5:mark PRON:5:nsubj FINITE:2:ccomp"
    assert not may_delete(parse("Hij zegt dat hij komt", analysis, "nl"), 2, 2)
    assert may_delete(parse("He says that he comes", analysis), 2, 2)
