"""Restores letters that a model cannot write. T5 leaves a hole in Ärger or cœur, or drops the accent."""

import re
import tomllib
from importlib.resources import files

from subfit.engine.vocabulary import HOLE

_WORD = re.compile(rf"[\w{HOLE}]+")


class Speller:
    def __init__(self, language: str) -> None:
        rules = tomllib.loads((files(__package__) / "spelling.toml").read_text(encoding="utf-8")).get(
            language, {}
        )
        holes, fixes = rules.get("holes", []), rules.get("fixes", [])
        self._holes = [(letter, re.compile(pattern.replace("_", HOLE), re.I)) for letter, pattern in holes]
        self._fixes = [(re.compile(pattern), replacement) for pattern, replacement in fixes]

    def restore(self, text: str, source: str) -> str:
        """A hole that neither the language nor the source explains is left in."""
        for pattern, replacement in self._fixes:
            text = pattern.sub(replacement, text)
        return _WORD.sub(lambda word: self._fill(word, source), text) if HOLE in text else text

    def _fill(self, match: re.Match[str], source: str) -> str:
        word = match[0]
        for letter, pattern in self._holes:
            if HOLE in word and pattern.search(word):
                opens_sentence = word[0] == HOLE and match.string[: match.start()].rstrip()[-1:] in ".!?"
                capital = opens_sentence or (word.isupper() and word[0] != HOLE)
                word = word.replace(HOLE, letter.upper() if capital else letter, 1)
        return _from_source(word, source) if HOLE in word else word


def _from_source(word: str, source: str) -> str:
    """The model may try to give a copied name its accents: Sao Paulo comes out with a hole for the ã."""
    if not word.strip(HOLE):
        return word
    pattern = re.compile(word.replace(HOLE, ".{1,2}"))
    return next(filter(pattern.fullmatch, _WORD.findall(source)), word)
