import math

import numpy as np

from subfit.engine.hardness import hardness
from subfit.engine.signals import Signal, Steering, Widths

CHARS = Widths(later=np.array([0, 3, 5]), first=np.array([0, 2, 4]))


def test_a_countdown_follows_its_hypothesis_and_stays_at_zero():
    steering = Steering([Signal("embedding")], [CHARS], np.array([[6.0], [math.nan]]), np.array([[9], [9]]))
    rows = [steering.step_rows()[0].ravel().tolist()]
    for parents, tokens in [([0, 0, 1], [1, 2, 1]), ([2, 1, 0], [1, 1, 1])]:
        steering.advance(np.array(parents), np.array(tokens))
        rows.append(steering.step_rows()[0].ravel().tolist())
    assert rows == [[7, 0], [5, 3, 0], [0, 1, 2]]  # one more than what is left; 0 asks for nothing


def test_a_ratio_and_a_source_token_do_not_count_down():
    signals = [Signal("source"), Signal("ratio")]
    steering = Steering(signals, [CHARS, CHARS], np.array([[8.0, 8.0]]), np.array([[10, 10]]))
    assert steering.source_rows((1, 3))[0].tolist() == [[9, 0, 0]]
    steering.advance(np.array([0]), np.array([2]))
    assert [rows.tolist() for rows in steering.step_rows()] == [[[41]]]


def test_long_words_are_harder_than_short_ones_and_figures_are_free():
    stop, figure, short, long, ending = hardness([".", "▁1999", "▁use", "▁utility", "ization"])
    assert stop == figure == short == 0 < long < ending
