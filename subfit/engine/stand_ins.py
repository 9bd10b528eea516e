"""Carries words that a model cannot read past it, as look-alikes that it can: Łódź goes in as Lodz."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import regex

# Letters and marks that have a plain form although Unicode gives them none.
_PLAIN = str.maketrans(
    dict(zip("łŁøØđĐðÐıħĦ‚‹›‘’‟„“”‐‑‒―⁄×", "lLoOdDdDihH'''''\"\"\"\"----/x", strict=True))
    | {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "þ": "th", "Þ": "Th", "ß": "ss", "ẞ": "SS", "`": "'"}
)
_LATIN_WORD = regex.compile(r"[\p{Latin}\p{M}]+")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}]")


@dataclass(frozen=True)
class Disguised:
    """A readable text, with the originals by their stand-ins."""

    text: str
    look_alikes: dict[str, str]
    labels: dict[str, str]  # for what has no look-alike, such as 北京 or an emoji

    @property
    def extra_chars(self) -> int:
        """How much longer the stand-ins are, at most, than what will replace them."""
        originals = self.look_alikes | self.labels
        return sum(max(len(new) - len(old), 0) * self.text.count(new) for new, old in originals.items())

    def missing_from(self, translation: str) -> tuple[str, ...]:
        """The originals whose labels the model dropped."""
        return tuple(old for label, old in self.labels.items() if label not in translation)

    def labelled(self, translation: str) -> str:
        """As the model would have written it."""
        for label, old in sorted(self.labels.items(), key=lambda item: -len(item[1])):
            translation = translation.replace(old, label)
        return translation

    def reveal(self, translation: str) -> str:
        for new, old in self.look_alikes.items():
            if not old[0].isupper() and new not in translation:  # German capitalises a borrowed noun
                new, old = new.capitalize(), old.capitalize()
            ending = "s?" if len(new) > 3 else ""  # a plural or a genitive
            translation = re.sub(rf"\b{re.escape(new)}(?={ending}\b)", old, translation)
        for label, old in reversed(self.labels.items()):  # X12 before X1
            translation = translation.replace(label, old)
        return translation


def disguise(text: str, can_read: Callable[[str], bool]) -> Disguised:
    if can_read(text):
        return Disguised(text, {}, {})
    look_alikes: dict[str, str] = {}
    labels: dict[str, str] = {}  # by original
    unused = _unused_labels(text)

    def look_alike(match: regex.Match) -> str:
        word = match[0]
        if can_read(word) or not can_read(plain := _plain(word)) or not plain:
            return word
        # The diaeresis of "naïve" is English spelling; a translation has its own.
        if word[0].isupper() or not set(word) & set("ëï"):
            look_alikes[plain] = word
        return plain

    def label(run: str) -> str:
        if can_read(plain := _INVISIBLE.sub("", run).translate(_PLAIN)):
            return plain
        if run not in labels:
            labels[run] = next(unused)
        return labels[run]

    runs = itertools.groupby(regex.findall(r"\X", _LATIN_WORD.sub(look_alike, text)), can_read)
    readable = "".join("".join(run) if known else label("".join(run)) for known, run in runs)
    return Disguised(readable, look_alikes, {new: old for old, new in labels.items()})


def withhold(text: str, names: Mapping[str, str]) -> Disguised:
    """Puts labels in place of names that a model would translate, as it does "Mr Baker".

    `names` gives what each is to become.
    """
    labels, unused = {}, _unused_labels(text)
    for name in sorted(names, key=len, reverse=True):  # one may be part of another
        pattern = re.compile(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z0-9])")
        if pattern.search(text):
            label = next(unused)
            labels[label], text = names[name], pattern.sub(label, text)
    return Disguised(text, {}, labels)


def _unused_labels(text: str) -> Iterator[str]:
    return (f"X{number}" for number in itertools.count(1) if f"X{number}" not in text)


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
