"""Blind judgement: labels by the hash of a source and its result, and a sheet for those that have none."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sentences import Result

from subfit.training.corpora import read_rows

LABELS = Path(__file__).with_name("judgements.tsv")


def key(result: Result) -> str:
    return hashlib.sha256(f"{result.source}\t{result.text}".encode()).hexdigest()[:8]


class Judge:
    def __init__(self) -> None:
        self._labels = dict(read_rows(LABELS)) if LABELS.exists() else {}
        self._waiting: dict[str, dict[str, str]] = defaultdict(dict)

    def labels(self, results: Iterable[Result]) -> list[str | None]:
        """U, C, G or M for each result. An untouched sentence is usable; None is not judged yet."""
        found = []
        for result in results:
            label = "U" if result.text == result.source else self._labels.get(key(result))
            if label is None:
                self._waiting[result.source][key(result)] = result.text
            found.append(label)
        return found

    def ask_for_labels(self, path: Path) -> None:
        """Writes a sheet: each source with its unjudged results, unnamed and shuffled."""
        rng, blocks = random.Random(0), []
        for source, results in self._waiting.items():
            lines = [f"{name} {text}" for name, text in rng.sample(sorted(results.items()), len(results))]
            blocks.append("\n".join([f"SOURCE {source}", *lines, ""]))
        if blocks:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(blocks), encoding="utf-8")
            count = sum(map(len, self._waiting.values()))
            print(f"{count} results have no label. Judge {path}, add the labels to {LABELS.name}, and rerun.")
