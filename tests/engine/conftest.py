import io
import random

import pytest
import sentencepiece


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty model store."""
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def train_pieces():
    """Makes a small SentencePiece model, as bytes."""

    def train(words="the a cat dog bird sees hears likes small green house garden today . , ?", **ids):
        chance = random.Random(0)
        lines = (" ".join(chance.choices(words.split(), k=8)) for _ in range(200))
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=lines,
            model_writer=model,
            vocab_size=60,
            hard_vocab_limit=False,
            minloglevel=2,
            **ids,
        )
        return model.getvalue()

    return train
