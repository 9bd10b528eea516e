"""Sentences of TED talks, with their reference translations."""

import random
import re
from pathlib import Path

from subfit.training.corpora import read_rows

TALKS = {"tune": "tst2015", "report": "tst2016"}
_SENTENCES = 200
_ONE_WHOLE_SENTENCE = re.compile(r"[A-ZÄÖÜ](?:[^.?!()\[\]♪♫]|\.(?=\d))*[.?!]")


def talk_rows(shared: Path, part: str, lang: str = "de") -> list[list[str]]:
    """Every segment: English, then `lang`."""
    folder = shared / "data/measure-only"
    if (part, lang) == ("tune", "fr"):
        return read_rows(folder / "ted_train/train.en-fr.tsv.gz")[:1000]
    return read_rows(folder / f"ted_test/{TALKS[part]}.en-{lang}.tsv.gz")


def evenly(rows: list[list[str]], count: int | None) -> list[list[str]]:
    """At most so many, from all over. None takes all."""
    count = min(count or len(rows), len(rows))
    return [rows[number * len(rows) // count] for number in range(count)]


def whole_rows(shared: Path, part: str, column: int) -> list[list[str]]:
    """A sample of those that hold one whole sentence of 40 to 140 characters in this column."""
    whole = [row for row in talk_rows(shared, part) if _ONE_WHOLE_SENTENCE.fullmatch(row[column])]
    return random.Random(0).sample([row for row in whole if 40 <= len(row[column]) <= 140], _SENTENCES)


def talk_sentences(shared: Path, part: str, column: int) -> list[str]:
    return [row[column] for row in whole_rows(shared, part, column)]
