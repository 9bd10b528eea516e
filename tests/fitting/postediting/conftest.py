from types import SimpleNamespace

import pytest

from subfit.engine.editing import changed_words
from subfit.engine.forcing import Likelihood
from subfit.engine.translator import Translation
from subfit.errors import SubfitError
from subfit.fitting import loaded, pipeline
from subfit.fitting.options import Options
from subfit.progress import SILENT
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.glossary import Glossary

SOUND = [
    ("The children are playing in the garden.", "Die Kinder spielen im Garten."),
    ("My mother is baking a cake.", "Meine Mutter backt einen Kuchen."),
    ("The train leaves in the morning.", "Der Zug fährt am Morgen ab."),
]


class Phrasebook:
    signature, is_length_aware = "phrasebook", True
    tokenizer = SimpleNamespace(length=lambda text, _: len(text.split()))

    def __init__(self, answers):
        self.answers = answers

    def translate(self, orders, *_):
        texts = [self.answers.get(order.text) for order in orders]
        return [[Translation(text, -0.1, 5, True)] if text else [] for text in texts]

    def likelihoods(self, pairs):
        """A text is as likely as it is near to the answer. One for an unknown source is left out."""
        return {
            (source, text): Likelihood(-3.0 * changed_words(self.answers[source], text), 0)
            for source, text in pairs
            if source in self.answers
        }


def timed(texts, duration_ms=4000):
    """A text of None leaves its time without a cue."""
    step_ms = duration_ms + 100
    return [Cue(at * step_ms, at * step_ms + duration_ms, t) for at, t in enumerate(texts) if t is not None]


@pytest.fixture
def edit(monkeypatch, cutter):
    """Post-edits pairs of texts, after which come some sound ones. Without answers there is no model."""
    monkeypatch.setattr(loaded, "_cutters", [cutter])

    def run(*pairs, answers=None, terms=(), cps=99, recut=lambda cues: cues, adapter="none"):
        loads = []

        def load(*_):
            loads.append(True)
            if answers is None:
                raise SubfitError("No known model translates en to de.")
            return Phrasebook(answers)

        monkeypatch.setattr(loaded, "translator", load)
        source, draft = (timed(side) for side in zip(*pairs, *SOUND, strict=True))
        options, draft = Options(adapter=adapter), recut(draft)
        fitted = pipeline.postedit(source, draft, ("en", "de"), Limits(cps), options, SILENT, Glossary(terms))
        assert fitted.texts[-len(SOUND) :] == tuple(text for _, text in SOUND)
        return SimpleNamespace(
            raw=list(fitted.texts[: -len(SOUND)]),
            texts=[" ".join(text.split()) for text in fitted.texts[: -len(SOUND)]],
            kinds=sorted({flag.kind for each in fitted.sentences for flag in each.flags}),
            reasons=" ".join(flag.reason for each in fitted.sentences for flag in each.flags),
            loads=len(loads),
            fitted=fitted,
        )

    return run
