"""A language's word lists. `lists/README.md` explains their notation."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_SHORTHAND = str.maketrans({"_": " ", "W": r"[\w'#-]+", "P": r"[^\w #]+", "N": "#", "*": r"\w*"})


@dataclass(frozen=True, eq=False)
class Lexicon:
    patterns: dict[str, re.Pattern[str]]  # group 1 is empty where an exception matched
    values: dict[str, tuple[float, ...]]  # of number words, the usual one first
    weak: frozenset[str]  # number words that are often something else
    joiners: frozenset[str]
    endings: str
    compounds: bool
    units: dict[str, str]  # spelling -> unit
    nouns_have_capitals: bool

    def find(self, name: str, line: str) -> list[str]:
        """The phrases of a list in `line`, which has a space on both sides of every token."""
        pattern = self.patterns.get(name)
        return [found for found in pattern.findall(line) if found] if pattern else []

    def count_exceptions(self, name: str, line: str) -> int:
        return self.patterns[name].findall(line).count("")


def read_list(name: str) -> str | None:
    path = files(__package__).joinpath("lists", name)
    return path.read_text(encoding="utf-8") if path.is_file() else None


@cache
def lexicon(lang: str) -> Lexicon:
    table = tomllib.loads(read_list(f"{lang}.toml") or "")
    numbers = [
        (word, float(value)) for value, words in table.get("numbers", {}).items() for word in words.split()
    ]
    values: dict[str, tuple[float, ...]] = {}
    for word, value in numbers:
        values[word.lstrip("~")] = (*values.get(word.lstrip("~"), ()), value)
    units = [*tomllib.loads(read_list("symbols.toml") or "").items(), *table.get("units", {}).items()]
    return Lexicon(
        patterns={
            name: _compile(text, table.get("spaced", True)) for name, text in table.get("words", {}).items()
        },
        values=values,
        weak=frozenset(word[1:] for word, _ in numbers if word[0] == "~"),
        joiners=frozenset(table.get("joiners", "").split()),
        endings="|".join(table.get("endings", "").split()),
        compounds=table.get("compounds", False),
        units={word: unit for unit, words in units for word in words.split()},
        nouns_have_capitals=table.get("nouns_have_capitals", False),
    )


def _compile(text: str, spaced: bool) -> re.Pattern[str]:
    entries = [entry.translate(_SHORTHAND) for entry in text.split()]
    exceptions = "".join(f"{entry[1:]}|" for entry in entries if entry[0] == "!")
    either = f"(?:{exceptions}({'|'.join(entry for entry in entries if entry[0] != '!')}))"
    return re.compile(f" {either}(?= )" if spaced else either)
