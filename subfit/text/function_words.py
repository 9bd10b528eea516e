"""The per-language word lists that guide sentence ends and breaks."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from subfit.text.wording import base_language


@dataclass(frozen=True)
class FunctionWords:
    """The data file explains each list."""

    determiners: frozenset[str] = frozenset()
    prepositions: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    leaners: frozenset[str] = frozenset()
    finals: frozenset[str] = frozenset()
    enders: frozenset[str] = frozenset()
    coordinators: frozenset[str] = frozenset()
    subjects: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    headings: frozenset[str] = frozenset()

    @cached_property
    def unfinished(self) -> frozenset[str]:
        """Words that seldom end a sentence."""
        return (self.determiners | self.prepositions | self.conjunctions) - self.finals

    @cached_property
    def every(self) -> frozenset[str]:
        return self.determiners | self.prepositions | self.conjunctions | self.leaners


@cache
def function_words(lang: str) -> FunctionWords:
    """The lists of a language; empty ones if it has none."""
    table = tomllib.loads(files(__package__).joinpath("function_words.toml").read_text(encoding="utf-8"))
    lists = table.get(base_language(lang), {})
    return FunctionWords(**{name: frozenset(words.split()) for name, words in lists.items()})
