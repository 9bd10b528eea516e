import random

import pytest

from subfit.training.adapters.settings import Example


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def examples():
    """Strings of words, each with its own beginning as the target."""
    chance, words = random.Random(0), ["the", "cat", "dog", "bird", "sees", "likes", "green", "house"]
    sources = [chance.choices(words, k=chance.randint(3, 8)) for _ in range(150)]
    return [Example("en", "de", " ".join(some), " ".join(some[: chance.randint(1, 3)])) for some in sources]
