"""Puts one slip into sound German. Round trips mostly give other sound wordings, and too few plain faults."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

_WORD = re.compile(r"[^\W\d]+|[^\w\s]")  # or a mark
_ENDING = re.compile(r"(?:e[mnrs]?|e?s?t)$")
_ARTICLES = ["der", "die", "das", "den", "dem", "des"]
_FARTHEST_MOVE = 4  # words
_SHORTEST_PART = 4  # letters of a compound
_LONGEST_SMALL_WORD = 4

# From a sentence's words and a place among them, to the ways in which they could go wrong there.
Slip = Callable[[list[str], int], Iterable[list[str]]]


class Slips:
    """A wrong word is always one that the given texts have, so spelling does not give it away."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._forms: dict[str, set[str]] = defaultdict(set)  # by stem
        self._rivals: dict[tuple[str, str, bool], set[str]] = defaultdict(set)
        for text in texts:
            for before, word in pairwise(["", *_WORD.findall(text)]):
                self._forms[_stem(word)].add(word)
                self._rivals[_slot(before, word)].add(word)

    def spoil(self, text: str) -> str:
        """The text itself if the chosen kind of slip has no place in it."""
        chance, parts = random.Random(text), re.split(f"({_WORD.pattern})", text)
        words, gaps = parts[1::2], parts[2::2]
        kinds: list[Slip] = [self._ending, self._rival, self._split, _moved, _dropped, _mistyped]
        [slip] = chance.choices(kinds, (7, 3, 2, 4, 2, 1))
        for at in chance.sample(range(len(words)), len(words)):
            if found := [new for new in slip(words, at) if new != words]:
                spoilt = parts[0] + "".join(map("".join, zip(chance.choice(found), gaps, strict=True)))
                return re.sub(r" (?= |[,.?!](?!\.))", "", spoilt)
        return text

    def _ending(self, words: list[str], at: int) -> list[list[str]]:
        word = words[at]
        if word.lower() in _ARTICLES:
            return _replaced(words, at, [word[0] + other[1:] for other in _ARTICLES])
        is_inflected = word.islower() and len(_stem(word)) > 2
        return _replaced(words, at, sorted(self._forms[_stem(word)]) if is_inflected else [])

    def _rival(self, words: list[str], at: int) -> list[list[str]]:
        """One that reads well there, so that only the source shows the fault."""
        is_content = at and len(words[at]) > _LONGEST_SMALL_WORD
        return _replaced(
            words, at, sorted(self._rivals[_slot(words[at - 1], words[at])]) if is_content else []
        )

    def _split(self, words: list[str], at: int) -> list[list[str]]:
        word = words[at]
        places = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if word.istitle() else ()
        halves = [(word[:place], word[place:].title()) for place in places]
        known = [" ".join(two) for two in halves if all(one in self._forms[_stem(one)] for one in two)]
        return _replaced(words, at, known)


def _moved(words: list[str], at: int) -> Iterator[list[str]]:
    """Within its clause."""
    rest = words[:at] + words[at + 1 :]
    is_verb = at and words[at].islower() and words[at].endswith(("t", "en", "te"))  # mostly
    for to in range(max(at - _FARTHEST_MOVE, 1), min(at + _FARTHEST_MOVE + 1, len(words))):
        if is_verb and all(word.isalpha() for word in words[min(at, to) : max(at, to) + 1]):
            yield [*rest[:to], words[at], *rest[to:]]


def _dropped(words: list[str], at: int) -> list[list[str]]:
    is_needed = words[at] in (*_ARTICLES, "ab", "an", "auf", "aus", "ein", "mit", "sich", "vor", "zu")
    return _replaced(words, at, [""] * is_needed)


def _mistyped(words: list[str], at: int) -> list[list[str]]:
    word = words[at]
    return _replaced(
        words, at, [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, len(word) - 2)]
    )


def _replaced(words: list[str], at: int, others: Iterable[str]) -> list[list[str]]:
    return [[*words[:at], other, *words[at + 1 :]] for other in others]


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def _slot(before: str, word: str) -> tuple[str, str, bool]:
    return before.lower(), word[-2:], word.istitle()
