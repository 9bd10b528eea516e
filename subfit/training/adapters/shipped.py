"""Train the adapter that ships: `python -m subfit.training.adapters.shipped FREE_DATA models/data FOLDER`."""

import argparse
from collections.abc import Callable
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


_STAGES: list[tuple[Callable[[Corpus], list[Example]], float]] = [(_new_directions, 0)]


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
    for number, (examples, decay_share) in enumerate(_STAGES, 1):
        output = args.folder / f"stage{number}.safetensors"
        if not output.exists():
            settings = Settings("t5-base", _SIGNALS, decay_share=decay_share, start=start)
            train(examples(corpus), settings, output, _Printed())
        start = output


if __name__ == "__main__":
    main()
