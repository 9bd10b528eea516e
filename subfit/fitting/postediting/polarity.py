"""Every simple way to put a negation into a text, or take one out. Most are not grammar; a model chooses."""

import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

from subfit.fitting.checks.passage import Passage
from subfit.text.words import Token

_HALVES_APART = 3  # words, at most: "ne le lui dit pas"
_VOWELS = tuple("aeiouyhàâéèêîô")
_WHOLE = {"j'": "je", "c'": "ce"}  # before a first half


def negations(passage: Passage) -> list[str]:
    return passage.find("negation") or passage.find("concord")


def negation_places(passage: Passage) -> list[int]:
    """Among its tokens."""
    keys = {*" ".join(negations(passage)).split(), *listed("first_halves", passage.lang)}
    return [at for at, key in enumerate(passage.keys) if key in keys]


def affirmed(passage: Passage) -> Iterator[str]:
    """Without one of its negations."""
    halves, opposites = listed("first_halves", passage.lang), _opposites(passage.lang)
    places = [passage.tokens[at] for at in negation_places(passage)]
    for at, token in enumerate(places):
        if token.key not in halves:
            text = _replaced(passage.text, token, opposites.get(token.key, ""))
            has_half = at and places[at - 1].key in halves
            yield " ".join((_replaced(text, places[at - 1], "") if has_half else text).split())


def negated(passage: Passage, others: Collection[str]) -> Iterator[str]:
    """With one more: a plain one, or one of `others`."""
    text, tokens, halves = passage.text, passage.tokens, listed("first_halves", passage.lang)
    for denial, opposite in _opposites(passage.lang).items():
        yield from (_replaced(text, token, denial) for token in tokens if token.key == opposite)
    for word in dict.fromkeys([*listed("plain", passage.lang), *others]):
        for at, token in enumerate(tokens):
            if not token.is_word or token.key.endswith("'"):
                continue
            if not at or not tokens[at - 1].is_word:
                yield _before(text, token, f"{word} ")
            yield (after := f"{text[: token.end]} {word}{text[token.end :]}")
            for start in range(max(at - _HALVES_APART + 1, 0), at + 1) if halves else ():
                yield _with_first_half(after, tokens[start - 1] if start else None, tokens[start], halves)


def _with_first_half(text: str, previous: Token | None, token: Token, halves: list[str]) -> str:
    half = halves[1] if token.key.startswith(_VOWELS) else f"{halves[0]} "
    if previous and previous.key in _WHOLE:
        return _replaced(text, previous, f"{_WHOLE[previous.key]} {half}")
    return _before(text, token, half)


def _before(text: str, token: Token, words: str) -> str:
    opens = text[: token.start].rstrip(" ")[-1:] in ".?!\n" and token.text.istitle()
    spelt = words.capitalize() + token.text.lower() if opens else words + token.text
    return text[: token.start] + spelt + text[token.end :]


def _replaced(text: str, token: Token, words: str) -> str:
    before, after = text[: token.start], text[token.end :]
    if not words and not after[:1].isalpha():
        before = before.rstrip(" ")
    return before + (words.capitalize() if token.text[0].isupper() else words) + after


def _opposites(lang: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in listed("affirmed", lang))


@cache
def listed(name: str, lang: str) -> list[str]:
    table = tomllib.loads(files(__package__).joinpath("negations.toml").read_text(encoding="utf-8"))
    return table[name].get(lang, "").split()
