"""Puts the source's name in where the draft has another, or has misspelt it."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

import regex

from subfit.fitting.checks.names import Name, find_names, name_fault
from subfit.fitting.checks.passage import Passage
from subfit.fitting.postediting.comparison import Comparison, Couple, Side
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.postediting.meanings import closeness
from subfit.fitting.results import Flag

_WORD = regex.compile(r"\w+")
_PROPER = regex.compile(r"\b\p{Lu}\p{Ll}{2,}\b")
_MISSPELT = 0.74  # share of letters in common
_MOST_PARTS = 2  # a longer name is mostly that of a firm or a work, and may be translated in part
_TIMES_KEPT = 2  # elsewhere in the draft, before another name in its place is surely wrong


class Names:
    """The draft itself shows which names its translator keeps as they are, in any pair of languages."""

    def __init__(self, both: Comparison) -> None:
        self._both = both
        self._kept: Counter[str] = Counter()
        self._lost: Counter[str] = Counter()
        self._written = Counter(_WORD.findall(" ".join(couple.draft for couple in both.couples)))
        self._full_names: set[frozenset[str]] = set()
        for couple in (couple for couple in both.couples if couple.is_related):
            for word, name in _names_in(couple.source, both.source).items():
                (self._kept if _has(couple.draft, word) else self._lost)[word] += 1
                self._full_names.update(frozenset([word, part]) for part in name.parts)

    def check(self, couple: Couple, text: str) -> Fault | None:
        """A name that is only left out is no fault: subtitlers condense."""
        names = _names_in(couple.source, self._both.source) if couple.is_related else {}
        faults = (
            self._fault(couple, text, name, word, other)
            for word, name in names.items()
            if not _has(text, word)
            for other in self._stand_ins(couple, text, word)
        )
        return next(filter(None, faults), None)

    def _stand_ins(self, couple: Couple, text: str, word: str) -> Iterator[str]:
        """Words of the draft that are in the name's place, and that the source does not explain."""
        names, present = _names_in(text, self._both.draft), _PROPER.findall(text)
        close = closeness(couple.draft_words, couple.source_words)  # [draft, source]
        for own, row in zip(couple.draft_words, close, strict=True):
            is_in_place = _has(couple.source_words[int(row.argmax())].text, word)
            for other in _PROPER.findall(own.text):
                if present.count(other) > 1 or other not in present or _has(couple.source, other[:-1]):
                    continue
                is_name = other in names or self._kept[other] > 0
                if (is_in_place and is_name) or _is_misspelt(word, other):
                    yield other

    def _fault(self, couple: Couple, text: str, name: Name, word: str, other: str) -> Fault | None:
        is_own_word = not self._kept[other] and self._written[other] > max(self._kept[word], 1)
        if other.startswith(word[:-1]) or is_own_word or frozenset([word, other]) in self._full_names:
            return None
        # The checks know what places are called, and which spellings sound alike.
        source, draft = self._both.passages(word, other)
        is_wrong = bool(name_fault([Name(word, (word,), name.translatable)], source, draft))
        is_usual = self._kept[word] >= max(self._lost[word], _TIMES_KEPT) and len(name.parts) <= _MOST_PARTS
        if not (is_wrong or (is_usual and name.is_personal)):
            return None
        is_slip = _is_slip(word, other) and (name.is_personal or self._kept[word] > 0)
        is_mixed_up = name.is_personal and self._kept[other] > 0
        has_moved = _has(couple.source_around, other) and not _has(couple.draft_around, other)
        needs_an_ending = regex.search(rf"{word}['’]", couple.source)
        fault = f"{quoted(other)} where the source has {quoted(word)}."
        if has_moved or needs_an_ending or not (is_usual or is_slip or is_mixed_up):
            return Fault(Flag("name", f"The draft has {fault}"))
        return Fault(mended("name", f"the draft had {fault}"), regex.sub(rf"\b{other}\b", word, text))


def _names_in(text: str, side: Side) -> dict[str, Name]:
    """By each of their words."""
    names = (name for line in text.split("\n") for name in find_names(Passage(line, side.lang), side.names))
    return {word: name for name in names for part in name.parts for word in _PROPER.findall(part)}


def _has(text: str, word: str) -> bool:
    return word.lower() in text.lower()


def _is_misspelt(word: str, other: str) -> bool:
    return SequenceMatcher(None, word, other).ratio() >= _MISSPELT


def _is_slip(word: str, other: str) -> bool:
    """One wrong letter inside. A language's own form of a name differs more, or at an end."""
    wrong = [at for at, letters in enumerate(zip(word, other, strict=False)) if len(set(letters)) > 1]
    return len(word) == len(other) and len(wrong) == 1 and 0 < wrong[0] < len(word) - 1
