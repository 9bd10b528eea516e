"""Train the adapter that ships: `python -m subfit.training.adapters.shipped FREE_DATA models/data FOLDER`."""

import argparse
from dataclasses import replace
from pathlib import Path

from subfit.engine.signals import Signal
from subfit.progress import Progress
from subfit.training.adapters.corpus import Corpus, reverse, some
from subfit.training.adapters.settings import Example, Settings
from subfit.training.adapters.trainer import train

_SIGNALS = (Signal("ratio", "chars"), Signal("embedding", "pieces"))


def _new_directions(corpus: Corpus) -> list[Example]:
    """Mostly into English, which T5 has never done."""
    into_english = [
        *some(corpus.public("tatoeba", "de", least_words=8), 6500),
        *some(corpus.public("cocoa", "de"), 900),
        *some(corpus.post_edited("en", "de"), 2500),
        *some(corpus.public("tatoeba", "fr", least_words=8), 1500),
        *some(corpus.public("diabla", "fr", least_words=6), 1000),
        *some(corpus.public("tatoeba", "ro", least_words=6), 700),
        *some(corpus.public("ro_sts", "ro", least_words=8), 700),
    ]
    condensed = corpus.public("condensed", "de") + some(corpus.public("condensed", "fr"), 1800)
    return reverse(into_english) + condensed + some(corpus.plain("plain"), 1200)


def _every_task(corpus: Corpus) -> list[Example]:
    own_into_english = list(corpus.into_english())
    into_english = [
        *corpus.full("de"),
        *some(corpus.public("tatoeba", "de", least_words=9), 1200),
        *some(corpus.post_edited("en", "de"), 600),
        *some(corpus.full("fr"), 1200),
        *some(corpus.full("ro"), 600),
    ]
    counts = {"de": (4500, 8000, 700), "fr": (1900, 2900, 400), "ro": (400, 600, 0)}
    from_english = [
        example
        for lang, sizes in counts.items()
        for kind, size in zip((corpus.full, corpus.shorter, corpus.reworded), sizes, strict=True)
        for example in some(kind(lang), size)
    ]
    return [
        *reverse(into_english),
        *(example for example in own_into_english if not example.shortened),
        *some([example for example in own_into_english if example.shortened], 900),
        *from_english,
        *some(corpus.reworded("en"), 1200),
        *some(corpus.into_plain_english(from_english=True), 1700),
        *some(corpus.into_plain_english(from_english=False), 400),
        *some(corpus.plain("plain"), 1000),
    ]


_STAGES = [
    (_new_directions, Settings("t5-base", signals=(), epochs=0.56, rate=3e-3, decay_share=0)),
    (_every_task, Settings("t5-base", _SIGNALS, decay_share=0.75)),
]


class _Printed(Progress):
    def say(self, message: str) -> None:
        print(message, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("free", type=Path, help="the folder of freely licensed data sets")
    parser.add_argument("own", type=Path, help="the folder of text written for this project")
    parser.add_argument("folder", type=Path, help="where each stage's adapter goes; a rerun resumes")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    corpus, start = Corpus(args.free, args.own), None
    for number, (examples, settings) in enumerate(_STAGES, 1):
        output = args.folder / f"stage{number}.safetensors"
        if not output.exists():
            train(examples(corpus), replace(settings, start=start), output, _Printed())
        start = output


if __name__ == "__main__":
    main()
