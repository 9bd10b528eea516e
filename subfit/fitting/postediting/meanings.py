"""The words of a file's cues, with vectors that are alike for words that translate each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from subfit.fitting.cutter.model import Cutter, Reading
from subfit.progress import Progress
from subfit.text.wording import core, word_spans

# Translations of each other score about 0.6, and unrelated lines about 0.2.
RELATED = 0.4
UNRELATED = 0.3
_TEXTS_AT_ONCE = 256
_MOST_WORDS = 200  # of one cue; more cannot be read on screen, and would take long to parse


@dataclass(frozen=True)
class Word:
    text: str  # without its punctuation
    start: int  # in the cue's plain text, with its punctuation
    end: int
    vector: np.ndarray  # [width], of unit length
    is_name: bool


class Meanings:
    """Reads each text once."""

    def __init__(self, cutter: Cutter, progress: Progress) -> None:
        self._cutter, self._progress = cutter, progress
        self._known: dict[tuple[str, str], list[Word]] = {}

    def of(self, texts: Sequence[str], lang: str) -> list[list[Word]]:
        new = [text for text in dict.fromkeys(texts) if (text, lang) not in self._known]
        spans = {text: _spans(text) for text in new}
        self._known |= {(text, lang): [] for text in new if not spans[text]}
        new = [text for text in new if spans[text]]
        for start in range(0, len(new), _TEXTS_AT_ONCE):
            some = new[start : start + _TEXTS_AT_ONCE]
            spaced = [[text[i:j] for i, j in spans[text]] for text in some]
            readings = self._cutter.read([" ".join(words) for words in spaced], lang)
            for text, reading in zip(some, readings, strict=True):
                self._known[text, lang] = _words(text, spans[text], reading)
            self._progress.update("Comparing", start + len(some), len(new))
        return [self._known[text, lang] for text in texts]


def _spans(text: str) -> list[tuple[int, int]]:
    """Line by line, so that a speaker's dash does not cling to the word before it."""
    lines = text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    spans = [(at + i, at + j) for at, line in zip(starts, lines, strict=False) for i, j in word_spans(line)]
    return [(i, j) for i, j in spans if any(map(str.isalnum, text[i:j]))][:_MOST_WORDS]


def _words(text: str, spans: Sequence[tuple[int, int]], reading: Reading) -> list[Word]:
    tree = reading.tree
    starts = list(accumulate((end - start + 1 for start, end in spans), initial=0))
    owners = np.searchsorted(starts, [token.start for token in tree.tokens], side="right") - 1
    weights = np.array([1 if token.is_word else 0.01 for token in tree.tokens], np.float32)
    sums = np.zeros((len(spans), reading.meanings.shape[1]), np.float32)
    np.add.at(sums, owners, reading.meanings * weights[:, None])
    sums /= np.linalg.norm(sums, axis=1, keepdims=True)
    named = {owner for owner, tag in zip(owners, tree.tags, strict=True) if tag == "PROPN"}
    return [Word(core(text[i:j]), i, j, sums[at], at in named) for at, (i, j) in enumerate(spans)]


def closeness(words: Sequence[Word], others: Sequence[Word]) -> np.ndarray:
    """[words, others]"""
    return np.stack([word.vector for word in words]) @ np.stack([word.vector for word in others]).T


def coverage(words: Sequence[Word], others: Sequence[Word]) -> float:
    """How well `others` say what `words` say."""
    return float(closeness(words, others).max(1).mean()) if words and others else 0.0


def count_letters(words: Iterable[Word]) -> int:
    return sum(len(word.text) for word in words)


def names_among(words: Iterable[Word]) -> frozenset[str]:
    """Those that the parser mostly takes for names, and that never come without their capital."""
    votes: Counter[str] = Counter()
    for word in words:
        votes[word.text.removesuffix("'s").removesuffix("’s")] += 1 if word.is_name else -1
    return frozenset(
        text
        for text, vote in votes.items()
        if vote > 0 and text[0].isupper() and text.isalpha() and text.lower() not in votes
    )
