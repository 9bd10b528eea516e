"""Our version of tables 2-6 and 8 of Niehues 2020, on t5-small. docs/paper.md explains each figure.

python benchmarks/paper.py SHARED [--part tune|report] [--only TABLE...]

It trains the adapters that it lacks, which takes about 30 minutes on one core, and keeps them.
"""

import argparse
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

import sacrebleu
from blind import Judge
from likeness import agreement_with_experts, cosines
from sentences import Result
from talks import TALKS, whole_rows

from subfit.engine.signals import Signal
from subfit.engine.translator import Aim, Order, Search, Translation, Translator, load_translator
from subfit.training.adapters.corpus import Corpus, reverse, some
from subfit.training.adapters.settings import Example, Settings
from subfit.training.adapters.trainer import train

SIGNALS = ("source", "embedding", "position", "ratio")
SYSTEMS = ("DE-EN", "DE+EN", "All")
SHARES = (0.8, 0.5)
SENTENCES = 120
NOTHING = Translation("", 0, 0, False)


def examples(corpus: Corpus, name: str) -> list[Example]:
    """Short ones, since a step's cost grows with their length."""

    def brief(found: Sequence[Example], count: int) -> list[Example]:
        return some([one for one in found if len(one.source) < 110], count)

    def from_english(lang: str, count: int) -> list[Example]:
        return brief(corpus.full(lang) + corpus.shorter(lang), count)

    def into_english(lang: str, count: int) -> list[Example]:
        return brief(
            reverse(corpus.full(lang)) + [e for e in corpus.into_english() if e.source_lang == lang], count
        )

    if name in SIGNALS:
        return from_english("de", 4000)
    others = [
        *into_english("fr", 900),
        *from_english("fr", 600),
        *into_english("ro", 500),
        *from_english("ro", 400),
    ]
    parts = [into_english("de", 3200), from_english("de", 1200), others]
    return [one for part in parts[: SYSTEMS.index(name) + 1] for one in part]


class Experiments:
    def __init__(self, shared: Path, part: str, folder: Path) -> None:
        self._shared, self._folder, self.judge = shared, folder, Judge()
        rows = whole_rows(shared, part, 0)[:SENTENCES]
        self.texts = {"en": [row[0] for row in rows], "de": [row[1] for row in rows]}

    @cache  # noqa: B019 (there is one instance)
    def translator(self, name: str, source: str, target: str) -> Translator:
        path = self._folder / f"{name}.safetensors"
        if not path.exists():
            corpus = Corpus(self._shared / "data/free", Path(__file__).parents[1] / "models/data")
            signal = Signal(name if name in SIGNALS else "embedding", "tokens")
            settings = Settings("t5-small", (signal,), rate=1.5e-3, weight_decay=0, unlabelled_share=0.3)
            train(examples(corpus, name), settings, path)
        return load_translator(source, target, adapter=str(path))

    def lengths(self, lang: str, share: float) -> list[int]:
        tokenizer = self.translator("ratio", "en", "de").tokenizer
        return [max(round(share * tokenizer.length(text, "tokens")), 1) for text in self.texts[lang]]

    def run(
        self,
        name: str,
        pair: str,
        lengths: Sequence[int],
        told: bool,
        forced: bool,
        texts: Sequence[str] = (),
    ) -> list[Translation]:
        """`told` gives the lengths to the signal, and `forced` to the search."""
        source, target = pair.split("-")
        orders = [
            Order(text, length if forced else None, Aim(tokens=length if told else None))
            for text, length in zip(texts or self.texts[source], lengths, strict=True)
        ]
        found = self.translator(name, source, target).translate(orders, Search(4, "tokens", forced))
        return [next(iter(some), NOTHING) for some in found]

    def likeness(self, found: Sequence[Translation], lang: str) -> str:
        return f"{fmean(cosines([one.text for one in found], self.texts[lang])):.3f}"

    def table2(self) -> None:
        rows = [("baseline", "ratio", False, False), ("only search", "ratio", False, True)]
        for label, name, told, forced in [*rows, *((name, name, True, True) for name in SIGNALS)]:
            found = self.run(name, "en-de", self.lengths("de", 1), told, forced)
            bleu = sacrebleu.corpus_bleu([one.text for one in found], [self.texts["de"]]).score
            show(label, f"{bleu:.1f}", self.likeness(found, "de"))

    def table3(self) -> None:
        for label, name, told in _signal_rows():
            cells = []
            for lengths in (self.lengths("en", share) for share in SHARES):
                found = self.run(name, "en-de", lengths, told, forced=False)
                cells.append(
                    f"{fmean(abs(one.tokens - n) for one, n in zip(found, lengths, strict=True)):.2f}"
                )
            show(label, *cells)

    def table4(self) -> None:
        for label, name, told in _signal_rows():
            runs = (self.run(name, "en-de", self.lengths("en", share), told, True) for share in SHARES)
            show(label, *(self.likeness(found, "de") for found in runs))

    def table5(self) -> None:
        """For each share: baseline de-en and en-en, then the same with the signal."""
        for name in SYSTEMS:
            cells = [
                self.likeness(self.run(name, f"{lang}-en", self.lengths(lang, share), told, True), "en")
                for share in SHARES
                for told in (False, True)
                for lang in ("de", "en")
            ]
            show(name, *cells)

    def table6(self) -> None:
        def texts(pair: str, lengths: Sequence[int], fitted: bool) -> list[str]:
            return [one.text for one in self.run("All", pair, lengths, fitted, fitted)]

        for share in SHARES:
            german, english = self.lengths("de", share), self.lengths("en", share)
            routes = {
                "de-en end to end": ("de-en", german, ()),
                "de-en cascade": ("en-en", german, texts("de-en", german, False)),
                "en-en end to end": ("en-en", english, ()),
                "en-en cascade": ("de-en", english, texts("en-de", english, False)),
                "en-en cascade, fixed pivot": ("de-en", english, texts("en-de", english, True)),
            }
            for label, (pair, lengths, given) in routes.items():
                show(
                    f"{share} {label}", self.likeness(self.run("All", pair, lengths, True, True, given), "en")
                )

    def table8(self) -> None:
        """At 100% and 80%: usable and fitting, and cut off. Only the baseline's end is forced."""
        for label, name, told in _signal_rows():
            cells = []
            for lengths in (self.lengths("en", share) for share in (1, 0.8)):
                found = self.run(name, "en-de", lengths, told, forced=not told)
                rows = zip(self.texts["en"], found, lengths, strict=True)
                results = [Result(source, one.text, one.tokens <= n, False, 0) for source, one, n in rows]
                labels = self.judge.labels(results)
                usable = fmean(r.fits and label == "U" for r, label in zip(results, labels, strict=True))
                cells += (
                    ["?", "?"]
                    if None in labels
                    else [f"{usable:.0%}", f"{labels.count('C') / SENTENCES:.0%}"]
                )
            show(label, *cells)

    def metric(self) -> None:
        show("Pearson by segment, by system", *(f"{r:.2f}" for r in agreement_with_experts(self._shared)))


def _signal_rows() -> list[tuple[str, str, bool]]:
    """The baseline is an adapter that is told no length, so that it has had the same training."""
    return [("baseline", "ratio", False), *((name, name, True) for name in SIGNALS)]


def show(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    tables = ["table3", "table8", "table2", "table4", "table5", "table6", "metric"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--part", choices=list(TALKS), default="report")
    parser.add_argument("--only", nargs="+", choices=tables, default=sorted(tables))
    parser.add_argument("--adapters", type=Path, default=Path("build/paper"), help="where they are kept")
    parser.add_argument("--sheet", type=Path, default=Path("build/to-judge.txt"), help="for unjudged results")
    args = parser.parse_args()
    args.adapters.mkdir(parents=True, exist_ok=True)
    experiments = Experiments(args.shared, args.part, args.adapters)
    for table in args.only:
        print(f"\n{table}")
        getattr(experiments, table)()
    experiments.judge.ask_for_labels(args.sheet)


if __name__ == "__main__":
    main()
