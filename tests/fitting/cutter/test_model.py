import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from subfit.fitting.cutter.inputs import DELETED, INSERTED, KEPT, encode_change
from subfit.fitting.cutter.model import grow_tree
from subfit.text.syntax import ROOT
from subfit.text.words import tokenize


@given(st.integers(1, 12), st.integers(0, 999))
def test_any_scores_give_one_tree(size, seed):
    heads = grow_tree(np.random.default_rng(seed).random((size, size + 1)))
    assert heads.count(ROOT) == 1
    for index in range(size):
        for _ in range(size):
            index = index if index == ROOT else heads[index]
        assert index == ROOT


def test_deleted_words_take_no_positions():
    before, after = tokenize("we will row home now", "en"), tokenize("we shall row home", "en")
    encoded = encode_change(before, after, lambda words: [[9] for _ in words])
    assert encoded.roles == [KEPT, KEPT, DELETED, INSERTED, KEPT, KEPT, DELETED, KEPT]
    assert encoded.positions == [0, 1, 2, 2, 3, 4, 5, 5]


def test_the_shipped_model_parses(cutter):
    [reading] = cutter.read(["Die alte Fähre verlässt den Hafen."], "de")
    assert reading.tree.heads == [2, 2, 3, ROOT, 5, 3, 3]
    assert reading.tree.relations == ["det", "amod", "nsubj", "root", "det", "obj", "punct"]


def test_the_shipped_model_tells_a_sound_cut_from_a_cut_off_one(cutter):
    source = "Well, we actually rowed the boat to the island."
    results = ["We rowed the boat to the island.", "Well, we actually rowed the boat to."]
    sound, cut_off = cutter.judge([(source, result) for result in results], "en")
    assert sound.same > 0.5
    assert sound.broken + sound.wrong < 0.1
    assert cut_off.broken > 0.8
