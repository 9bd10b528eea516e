import numpy as np
import pytest

from subfit.training.calibration import logistic_weights


def test_known_weights_are_recovered():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(20_000, 2))
    outcomes = rng.random(20_000) < 1 / (1 + np.exp(-(0.5 + values @ [2, -1])))
    assert logistic_weights(values, outcomes) == pytest.approx([0.5, 2, -1], abs=0.1)
