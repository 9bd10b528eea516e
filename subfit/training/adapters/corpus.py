"""Examples from the freely licensed data sets, and from the text written for this project."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from subfit.engine.vocabulary import PLAIN_ENGLISH
from subfit.training.adapters.settings import Example
from subfit.training.corpora import read_rows

_SHORTENED = 0.92  # of the full version's characters; a version nearer to it than this teaches little


class Corpus:
    def __init__(self, free: Path, own: Path) -> None:
        self._free, self._own = free, own

    def public(self, name: str, lang: str, least_words: int = 0) -> list[Example]:
        """English to `lang`, with one translation of each sentence."""
        rows = read_rows(self._free / name / f"train.en-{lang}.tsv.gz")
        targets = {row[0]: row[1] for row in rows if len(row[0].split()) >= least_words}
        return self._kept([Example("en", lang, *pair, name == "condensed") for pair in targets.items()])

    def post_edits(self, source_lang: str, target_lang: str) -> list[list[str]]:
        """A source, a machine's draft, and a person's post-edit."""
        path = self._free / "mlqe_pe" / f"train.{source_lang}-{target_lang}.tsv.gz"
        return [row[:3] for row in read_rows(path)]

    def post_edited(self, source_lang: str, target_lang: str) -> list[Example]:
        rows = self.post_edits(source_lang, target_lang)
        return self._kept([Example(source_lang, target_lang, row[0], row[2]) for row in rows])

    def plain(self, name: str) -> list[Example]:
        [path] = (self._free / name).glob("train.*")
        return self._kept([Example("en", PLAIN_ENGLISH, row[0], row[1]) for row in read_rows(path)])

    def full(self, lang: str) -> list[Example]:
        """Our own English with its complete translation."""
        return [Example("en", lang, english, full) for english, full, *_ in self._spoken(lang)]

    def shorter(self, lang: str) -> list[Example]:
        return [
            Example("en", lang, english, text, shortened=True)
            for english, full, *others in self._spoken(lang)
            for text in _shorter_than(full, others)
        ]

    def reworded(self, lang: str) -> list[Example]:
        """Shorter wordings within one language."""
        rows = (
            [row[1:] for row in self._spoken(lang)] if lang != "en" else [r[2:4] for r in self._into_english]
        )
        return [
            Example(lang, lang, full, text, True)
            for full, *rest in rows
            for text in _shorter_than(full, rest)
        ]

    def into_english(self) -> Iterator[Example]:
        for lang, source, full, short, _ in self._into_english:
            yield Example(lang, "en", source, full)
            yield from (Example(lang, "en", source, text, True) for text in _shorter_than(full, [short]))

    def into_plain_english(self, from_english: bool) -> list[Example]:
        return [
            Example("en", PLAIN_ENGLISH, full, plain)
            if from_english
            else Example(lang, PLAIN_ENGLISH, source, plain)
            for lang, source, full, _, plain in self._into_english
            if plain
        ]

    def _spoken(self, lang: str) -> list[list[str]]:
        return read_rows(self._own / f"spoken.en-{lang}.tsv.gz")

    @cached_property
    def _into_english(self) -> list[list[str]]:
        return read_rows(self._own / "spoken.into-en.tsv.gz")

    @cached_property
    def _held_out(self) -> set[str]:
        """The development sentences of these sets also occur in the sets that they came from."""
        paths = [
            *self._free.glob("condensed/dev.*"),
            *self._free.glob("plain/dev.*"),
            self._free / "cuts/dev.tsv.gz",
        ]
        return {text for path in paths for row in read_rows(path) for text in row[:2]}

    def _kept(self, examples: list[Example]) -> list[Example]:
        return [one for one in examples if not {one.source, one.target} & self._held_out]


def reverse(examples: Sequence[Example]) -> list[Example]:
    return [
        replace(
            one,
            source_lang=one.target_lang,
            target_lang=one.source_lang,
            source=one.target,
            target=one.source,
        )
        for one in examples
    ]


def some(examples: Sequence[Example], count: int) -> list[Example]:
    return random.Random(count).sample(examples, min(count, len(examples)))


def _shorter_than(full: str, others: Sequence[str]) -> list[str]:
    return [text for text in dict.fromkeys(others) if 0 < len(text) < _SHORTENED * len(full)]
