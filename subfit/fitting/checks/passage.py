"""One text, with what the checks read from it. Most of that is worked out only when asked for."""

import re
from functools import cached_property

from subfit.fitting.checks.lexicon import lexicon
from subfit.fitting.checks.numbers import read_numbers
from subfit.text.wording import base_language
from subfit.text.words import tokenize

_STUTTER = re.compile(r"( \S+(?: \S+){0,4}?)(?:(?: [^\w ]+| u[hm]){0,3}\1(?= ))+")


class Passage:
    def __init__(self, text: str, lang: str) -> None:
        self.text = text
        self.lang = base_language(lang)
        self.lexicon = lexicon(self.lang)
        self.tokens = tokenize(text, self.lang)
        self.keys = [token.key for token in self.tokens]
        self.words = [key for key in self.keys if key[0].isalnum()]
        self.numbers = read_numbers(text, self.tokens, self.keys, self.lexicon)
        shown = ["#" if key in "$€£" else key for key in self.keys]
        for number in self.numbers:
            if number.firm:
                shown[number.first : number.last + 1] = "#" * (number.last + 1 - number.first)
        self.line = f" . {' '.join(shown)} . "  # what the word lists are matched against
        self._found: dict[str, list[str]] = {}

    def find(self, name: str) -> list[str]:
        """The phrases that are in the list called `name`."""
        if name not in self._found:
            self._found[name] = self.lexicon.find(name, self.line)
        return self._found[name]

    def has_list(self, name: str) -> bool:
        return name in self.lexicon.patterns

    @cached_property
    def fluent_line(self) -> str:
        """`line` without its immediate repeats."""
        return _STUTTER.sub(r"\1", self.line)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def units(self) -> frozenset[str]:
        known = self.lexicon.units
        spelled_out = {known[key] for key in self.keys if key in known}
        return frozenset(spelled_out | {number.unit for number in self.numbers})
