"""Names and terms that are kept, or translated in a fixed way."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import regex

from subfit.text.wording import has_wide

_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|\w+")
_KEY_LETTERS = 3
_INFLECTS_FROM_LETTERS = 5  # shorter words would match others: "art" in "artist"
_ENDINGS = r"(?:e[mnrs]?n?|ens|ea|[aoi]s?|[nsxyă]|ies|ul|ului|[ei]i|[ei]le|[ei]?lor|uri|\p{Cyrillic}{1,3})?"
_ALTERNATIONS = {"a": "[aäă]", "o": "[oö]", "u": "[uü]", "t": "[tțţ]"}
_APOSTROPHES = str.maketrans("’‘", "''")


@dataclass(frozen=True)
class Term:
    spelt: str  # as the sentence has it
    wanted: str

    def is_in(self, text: str) -> bool:
        """Also inflected or, if it is long enough to be sure, as the end of a compound."""
        return bool(_result_pattern(self.wanted).search(text.translate(_APOSTROPHES)))


class Glossary:
    def __init__(self, entries: Iterable[tuple[str, str]] = ()) -> None:
        """Each entry is a term and what it becomes, which is "" if it stays."""
        self._entries: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for term, wanted in entries:
            if first := _WORD.search(term):
                self._entries[_key(first[0])].append((term, wanted))

    def terms_in(self, text: str) -> tuple[Term, ...]:
        """Of two that overlap, the longer counts. A term with no capital matches in any case."""
        if not self._entries:
            return ()
        keys = {_key(word)[:end] for word in _WORD.findall(text) for end in range(1, _KEY_LETTERS + 1)}
        entries = sorted(entry for key in keys for entry in self._entries.get(key, ()))
        rest, found = text.translate(_APOSTROPHES), []
        for term, wanted in sorted(entries, key=lambda entry: -len(entry[0])):
            for match in _source_pattern(term).finditer(rest):
                found.append(Term(text[match.start() : match.end()], wanted or term))
                rest = rest[: match.start()] + "\0" * len(match[0]) + rest[match.end() :]
        return tuple(dict.fromkeys(found))


NO_GLOSSARY = Glossary()


def _key(word: str) -> str:
    return word[:_KEY_LETTERS].lower()


@lru_cache(4096)
def _source_pattern(term: str) -> regex.Pattern:
    """A plural ending is part of the match only for a common noun, which is translated with it."""
    spelt = regex.escape(term.translate(_APOSTROPHES), literal_spaces=True)
    if has_wide(term):
        return regex.compile(spelt)
    if not term.islower():
        return regex.compile(rf"(?<!\w){spelt}(?=s?(?!\w))")
    plural = rf"|{spelt[:-1]}ies" if term.endswith("y") else ""
    return regex.compile(rf"(?<!\w)(?:{spelt}(?:e?s)?{plural})(?!\w)", regex.IGNORECASE)


@lru_cache(4096)
def _result_pattern(wanted: str) -> regex.Pattern:
    if has_wide(wanted):
        return regex.compile(regex.escape(wanted))
    words = wanted.translate(_APOSTROPHES).split()
    opening = "" if len(words[0]) >= _INFLECTS_FROM_LETTERS else r"(?<!\w)"
    return regex.compile(opening + r"[\s-]+".join(map(_inflected, words)) + r"(?!\w)", regex.IGNORECASE)


def _inflected(word: str) -> str:
    if len(word) < _INFLECTS_FROM_LETTERS or not word.isalpha():
        return regex.escape(word) + "(?:e?s|e?n|e)?"
    stem = regex.sub("(?:e[mnrs]?|[aoyăаяоеьй])$", "", word)
    return "".join(_ALTERNATIONS.get(letter, letter) for letter in stem) + _ENDINGS
