"""Whether a sentence keeps its names."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from subfit.fitting.checks.lexicon import read_list
from subfit.fitting.checks.passage import Passage
from subfit.text.function_words import function_words

_OPENERS = frozenset(".!?…:\"“„«»‘'([¿¡-–—♪")
_LINKS = frozenset(["of", "de", "von", "van", "der", "del", "da", "di", "du", "bin", "&"])
_SPELLINGS = (("ph", "f"), ("th", "t"), ("sch", "sh"), ("c", "k"), ("y", "i"), ("z", "s"), ("w", "v"))
_MAX_ENDING_CHARS = 3


class Name(NamedTuple):
    text: str
    parts: tuple[str, ...]  # without titles and other words that any name may have
    translatable: bool  # a thing's name, such as "the Big Bang" or "Red Cross"

    @property
    def is_personal(self) -> bool:
        return not self.translatable and not any(_places(part) for part in self.parts)


def find_names(source: Passage, tagged: Collection[str]) -> list[Name]:
    tokens, keys = source.tokens, source.keys
    named = set(_capitalised(source))
    named |= {
        i for i, t in enumerate(tokens) if t.text in tagged and t.text[0].isalpha() and not t.text.islower()
    }
    runs: list[list[int]] = []
    for index in sorted(named):
        gap = keys[runs[-1][-1] + 1 : index] if runs else None
        if gap is not None and len(gap) <= 2 and _LINKS.issuperset(gap):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [name for run in runs if (name := _name(source, run)).parts]


def _name(source: Passage, run: list[int]) -> Name:
    tokens, keys = source.tokens, source.keys
    parts = tuple(tokens[i].text for i in run if not _is_common(source, keys[i]))
    has_article = run[0] > 0 and _listed(source, keys[run[0] - 1], "thing_article")
    translatable = has_article or any(_listed(source, keys[i], "thing") for i in run)
    return Name(source.text[tokens[run[0]].start : tokens[run[-1]].end], parts, translatable)


def _listed(passage: Passage, key: str, *lists: str) -> bool:
    word = key.removesuffix("'s")
    return any(passage.lexicon.find(name, f" {word} ") for name in lists)


def _is_common(passage: Passage, key: str) -> bool:
    """Whether the word is no name of its own, in spite of its capital."""
    initial = len(key) == 1 and key.isascii()
    return initial or key in function_words(passage.lang).every or _listed(passage, key, "no_name", "title")


def _opens(passage: Passage, index: int) -> bool:
    before = passage.keys[index - 1]
    return before[-1] in _OPENERS and not _listed(passage, before, "title")


def _capitalised(passage: Passage) -> list[int]:
    """The tokens that a capital marks as names."""
    tokens = passage.tokens
    if passage.lexicon.nouns_have_capitals:
        return []
    found = [i for i in range(1, len(tokens)) if tokens[i].text[0].isupper() and not _opens(passage, i)]
    in_capitals = len(found) > 2 and not any(token.text.islower() for token in tokens)
    return [] if in_capitals or passage.text.isupper() else found


def name_fault(names: list[Name], source: Passage, result: Passage) -> str | None:
    same = source.lang == result.lang
    for name in names:
        if reason := (_shortened_fault if same else _translated_fault)(name, source, result):
            return reason
    if same:
        for index in _capitalised(result):
            word, key = result.tokens[index].text, result.keys[index]
            known = key in source.vocabulary or _is_in(word, source) or _is_common(result, key)
            if not (known or word.isupper() or not _places(word).isdisjoint(_all_places(source))):
                return f'The name "{word}" is not in the source.'
    return None


def _shortened_fault(name: Name, source: Passage, result: Passage) -> str | None:
    kept = [part for part in name.parts if _is_in(part, result)]
    if kept:
        return _replaced_part(name, kept, source, result)
    initials = "".join(part[0] for part in name.parts).lower()
    abbreviations = {token.key.replace(".", "") for token in result.tokens if token.text.isupper()}
    if len(initials) > 1 and any(short.startswith(initials) for short in abbreviations):
        return None
    return None if _keeps_place(name, result) else f'The name "{name.text}" is lost or changed.'


def _translated_fault(name: Name, source: Passage, result: Passage) -> str | None:
    kept = [part for part in name.parts if _is_in(part, result) or _is_inflected_in(part, result)]
    for part in name.parts:
        if slip := _misspelling(part, source, result):
            return f'The name "{part}" became "{slip}".'
    is_place = any(_places(part) for part in name.parts)
    if kept:
        adapted = name.translatable or (is_place and _keeps_place(name, result))
        return None if adapted else _replaced_part(name, kept, source, result)
    if is_place:
        known = source.has_list("thing") and result.has_list("thing")
        if not known or _keeps_place(name, result) or (name.translatable and len(name.parts) > 1):
            return None
    elif (
        name.translatable
        or name.text.isupper()
        or not source.has_list("thing")
        or _other_script(name, result)
    ):
        return None
    return f'The name "{name.text}" is lost or changed.'


def _misspelling(word: str, source: Passage, result: Passage) -> str | None:
    """A new word that differs from `word` in one inner letter and is not its exonym."""
    for other, _, _ in result.tokens:
        alike = len(other) == len(word) > 3 and (other[0], other[-1]) == (word[0], word[-1])
        if alike and sum(a != b for a, b in zip(word, other, strict=True)) == 1 and not _is_in(other, source):
            respelt = _sound(other) == _sound(word) or _places(word) & _places(other)
            return None if respelt else other
    return None


def _replaced_part(name: Name, kept: list[str], source: Passage, result: Passage) -> str | None:
    """A full name may lose a part, but no other may take its place."""
    if len(kept) == len(name.parts):
        return None
    tokens = result.tokens
    for index, token in enumerate(tokens):
        part = next((part for part in kept if _stems(part) & _stems(token.key)), None)
        if part is None:
            continue
        place = name.parts.index(part)
        for step in (-1, 1):
            if not (0 <= place + step < len(name.parts) and 0 <= index + step < len(tokens)):
                continue
            other = tokens[index + step]
            new = other.text[0].isupper() and not _is_in(other.text, source)
            if new and name.parts[place + step] not in kept and not _is_common(result, other.key):
                return f'"{other.text}" is no part of the name "{name.text}".'
    return None


def _is_in(word: str, passage: Passage) -> bool:
    """Whether the word is there, apart from a possessive or a compound."""
    if word.lower() in passage.vocabulary:
        return True
    if word.lower() == word.upper():  # a script without capitals may have no spaces either
        return word in passage.text
    stems = _stems(word)
    return any(not stems.isdisjoint(_stems(other)) for other in passage.words)


@lru_cache(maxsize=50_000)
def _stems(word: str) -> frozenset[str]:
    parts = [
        part for part in re.split(r"[-/]", word.replace(".", "")) if word.islower() or not part.islower()
    ]
    return frozenset(re.sub(r"(?:(?<=...)s)?(?:['’].{0,3})?$", "", part.lower()) for part in parts)


def _is_inflected_in(word: str, result: Passage) -> bool:
    """Whether the word is there with another ending or in the other language's spelling."""
    for stem in map(_sound, _stems(word)):
        root = stem.rstrip("aeiou") if len(stem) > 4 else stem
        for token in result.tokens:
            if token.text[0].isupper() or len(stem) > 4:
                for other in map(_sound, _stems(token.key)):
                    if other.startswith(root) and (
                        len(other) - len(stem) <= _MAX_ENDING_CHARS or len(stem) > 4
                    ):
                        return True
    return False


@lru_cache(maxsize=50_000)
def _sound(word: str) -> str:
    word = _unaccented(word)
    for spelling, sound in _SPELLINGS:
        word = word.replace(spelling, sound)
    return word


def _unaccented(word: str) -> str:
    return "".join(
        char for char in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(char)
    )


def _other_script(name: Name, result: Passage) -> bool:
    return {_script(name.parts[0][0])} != {_script(word[0]) for word in result.words if word[0].isalpha()}


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _keeps_place(name: Name, result: Passage) -> bool:
    places = {place for part in name.parts for place in _places(part)}
    return bool(places) and not places.isdisjoint(_all_places(result))


def _all_places(passage: Passage) -> set[int]:
    return {place for word in passage.words for place in _places(word)}


@lru_cache(maxsize=50_000)
def _places(word: str) -> frozenset[int]:
    """The lines of the list of exonyms that the word belongs to."""
    stems, whole = _exonyms(), _unaccented(word).replace(".", "")
    parts = [
        re.sub("^(?:nord|sud|ost|west|zuid|noord)(?=....)", "", part) for part in re.split("[-'’]", whole)
    ]
    starts = (f"{part}$"[:size] for part in {whole, *parts} for size in range(2, min(len(part), 20) + 2))
    return frozenset(line for start in starts for line in stems.get(start, ()))


@cache
def _exonyms() -> dict[str, list[int]]:
    stems: dict[str, list[int]] = {}
    for index, line in enumerate((read_list("exonyms.txt") or "").splitlines()):
        for stem in line.split():
            stems.setdefault(_unaccented(stem), []).append(index)
    return stems
