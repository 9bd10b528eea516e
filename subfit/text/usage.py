"""How a file writes its words, as evidence for where its sentences start."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from subfit.text.function_words import function_words
from subfit.text.wording import base_language, core, has_letters

SENTENCE_END = regex.compile(r"[.!?…。！？؟।][\"'”’“»«›)\]」』） ]*$")
_FULL_STOP = regex.compile(r"(?<!\.)\.(?:\s|$)|[。।]")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_MIN_ENDED_SHARE = 0.92
_MIN_STOPS_PER_CUE = 0.1
_MIN_SHOUT_LETTERS = 7  # a lone shorter word in capitals may be an acronym


class Usage:
    def __init__(self, texts: Sequence[str], lang: str) -> None:
        """`texts` holds what each cue shows."""
        self.lang = base_language(lang)
        self.lists = function_words(lang)
        self._lower: Counter[str] = Counter()
        self._capitalised: Counter[str] = Counter()  # in mid-sentence
        self._spellings: dict[str, str] = {}
        texts = [text.strip() for text in texts if has_letters(text)]
        for text in texts:
            if not _mostly_capitals(text):
                self._count_words(text)
        self._in_capitals = 2 * sum(map(_mostly_capitals, texts)) > len(texts)
        self.omits_stops = self._omits_stops(texts)

    def is_ordinary(self, word: str) -> bool:
        """Whether the word is written in lower case unless it starts a sentence."""
        key = _key(word)
        if self.is_pronoun_i(word):
            return False
        if key in self._lower or key in self._capitalised:
            return self._lower[key] > self._capitalised[key]
        return key in self.lists.every

    def is_name(self, word: str) -> bool:
        """Whether the word has a capital in mid-sentence too."""
        return _key(word) in self._capitalised and not self.is_ordinary(word)

    def is_pronoun_i(self, word: str) -> bool:
        return self.lang == "en" and _key(word) == "i"

    def is_in_capitals(self, words: Sequence[str], cue_words: Sequence[str] = ()) -> bool:
        """Whether a sentence is set in capitals, rather than being an acronym. Its whole cue may tell."""
        text = " ".join(words)
        if not _mostly_capitals(text):
            return False
        if self._in_capitals or any(len(word) > 1 and self.is_ordinary(word) for word in words):
            return True
        if self.is_in_capitals(cue_words):
            return True
        return sum(map(str.isupper, text)) >= _MIN_SHOUT_LETTERS and not all(map(self.is_name, words))

    def sentence_case(self, words: Sequence[str]) -> list[str]:
        """Words in capitals as normal text, with the names and acronyms that the file shows elsewhere."""
        cased = [_WORD.sub(self._usual_spelling, word) for word in words]
        cased[0] = _WORD.sub(lambda match: upper(match[0][0], self.lang) + match[0][1:], cased[0], count=1)
        return cased

    def _usual_spelling(self, match: regex.Match[str]) -> str:
        word = match[0]
        if self.is_pronoun_i(word):
            return word
        if self.is_name(word) and len(word) > 1:
            return self._spellings[_key(word)]
        return (word.replace("İ", "i").replace("I", "ı") if self.lang == "tr" else word).lower()

    def _count_words(self, text: str) -> None:
        for line in text.split("\n"):
            for before, word in pairwise(["", *line.split()]):
                match = _WORD.search(word)
                if match and match[0].islower():
                    self._lower[match[0]] += 1
                elif match and word[0].isupper() and (before[-1:].isalnum() or before.endswith(",")):
                    self._capitalised[match[0].lower()] += 1
                    self._spellings.setdefault(match[0].lower(), match[0])

    def _omits_stops(self, texts: Sequence[str]) -> bool:
        ended = [
            bool(SENTENCE_END.search(before))
            for before, after in pairwise(texts)
            if after[0].isupper() and not _mostly_capitals(after) and self.is_ordinary(after.split()[0])
        ]
        if ended:
            return sum(ended) < _MIN_ENDED_SHARE * len(ended)
        return sum(len(_FULL_STOP.findall(text)) for text in texts) < _MIN_STOPS_PER_CUE * len(texts)


def upper(text: str, lang: str) -> str:
    return (text.replace("i", "İ") if base_language(lang) == "tr" else text).upper()


def _key(word: str) -> str:
    """The word's first run of letters, so that "It's" counts as "it"."""
    match = _WORD.match(core(word))
    return match[0].lower() if match else ""


def _mostly_capitals(text: str) -> bool:
    """Captions in capitals still write "2nd" and "McCoy"; caseless scripts are never in capitals."""
    capitals = sum(map(str.isupper, text))
    return capitals > 5 * (sum(map(str.isalpha, text)) - capitals)
