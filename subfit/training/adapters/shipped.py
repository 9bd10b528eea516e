"""Train the adapter that ships: `python -m subfit.training.adapters.shipped FREE_DATA models/data OUTPUT`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from subfit.engine.signals import Signal
from subfit.progress import Progress
from subfit.training.adapters.corpus import Corpus, reverse, some
from subfit.training.adapters.settings import Example, Settings
from subfit.training.adapters.trainer import train

_SIGNALS = (Signal("ratio", "chars"), Signal("embedding", "pieces"))
_SETTINGS = Settings("t5-base", _SIGNALS, epochs=0.85, decay_share=0.7)


def _into_english(corpus: Corpus) -> list[Example]:
    """T5 has never done this, so it gets the largest share."""
    own = list(corpus.into_english())
    reversible = [
        *corpus.full("de"),
        *some(corpus.public("tatoeba", "de", least_words=9), 1500),
        *some(corpus.post_edited("en", "de"), 1200),
        *some(corpus.public("cocoa", "de"), 300),
        *some(corpus.full("fr"), 1300),
        *some(corpus.full("ro"), 650),
    ]
    return [
        *reverse(reversible),
        *(example for example in own if not example.shortened),
        *some([example for example in own if example.shortened], 700),
    ]


def _from_english(corpus: Corpus) -> list[Example]:
    counts = {"de": (3800, 7000, 400), "fr": (1600, 2400, 300), "ro": (300, 400, 0)}
    return some(corpus.public("condensed", "de"), 600) + [
        example
        for lang, sizes in counts.items()
        for kind, size in zip((corpus.full, corpus.shorter, corpus.reworded), sizes, strict=True)
        for example in some(kind(lang), size)
    ]


def _easier_english(corpus: Corpus) -> list[Example]:
    return [
        *some(corpus.reworded("en"), 900),
        *some(corpus.into_plain_english(from_english=True), 1500),
        *some(corpus.into_plain_english(from_english=False), 400),
        *some(corpus.plain("plain"), 1500),
        *some(corpus.plain("onestop"), 200),
    ]


class _Printed(Progress):
    def say(self, message: str) -> None:
        print(message, flush=True)


def _examples(corpus: Corpus, _: Progress) -> list[Example]:
    return _into_english(corpus) + _from_english(corpus) + _easier_english(corpus)


def run(about: str, examples: Callable[[Corpus, Progress], list[Example]], settings: Settings) -> None:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("free", type=Path, help="the folder of freely licensed data sets")
    parser.add_argument("own", type=Path, help="the folder of text written for this project")
    parser.add_argument("output", type=Path, help="the adapter to write; a rerun resumes")
    args = parser.parse_args()
    train(examples(Corpus(args.free, args.own), _Printed()), settings, args.output, _Printed())


if __name__ == "__main__":
    run(__doc__, _examples, _SETTINGS)
