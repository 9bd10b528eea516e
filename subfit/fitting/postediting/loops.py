"""Undoes the repetition that a translation model falls into."""

from collections.abc import Sequence
from typing import NamedTuple

from subfit.fitting.postediting.comparison import Comparison
from subfit.fitting.postediting.cue_texts import keeping, rewrapped
from subfit.fitting.postediting.findings import Finding, mended, quoted
from subfit.fitting.postediting.meanings import UNRELATED, Word, coverage
from subfit.text.wording import is_spaced

_MOST_PHRASE_WORDS = 30
_LEAST_EXTRA_WORDS = 3  # people write "no, no, no" for emphasis
_LEAST_EXTRA_CHARACTERS = 6


class _Repeat(NamedTuple):
    start: int
    size: int  # of the phrase, in words
    times: int

    @property
    def extra_words(self) -> int:
        return self.size * (self.times - 1)


def mend_loops(both: Comparison) -> tuple[Comparison, list[Finding]]:
    if both.draft.script.rolling:
        return both, []
    least = _LEAST_EXTRA_WORDS if is_spaced(both.draft.lang) else _LEAST_EXTRA_CHARACTERS
    texts, findings = {}, []
    for at, words in enumerate(both.draft.words):
        loop = _longest_repeat(words)
        if loop.extra_words < least or not (said := both.said_in(at)):
            continue
        wanted = _times_said(said, words[loop.start : loop.start + loop.size])
        if (loop.times - wanted) * loop.size < least:
            continue
        shown = both.draft.shown[at]
        first, last = (words[loop.start + loop.size * times - 1] for times in (wanted, loop.times))
        start, end = _end(shown.plain, first), _end(shown.plain, last)
        texts[at] = keeping(shown, range(start), range(end, len(shown.plain)))
        phrase = shown.plain[words[loop.start].start : _end(shown.plain, words[loop.start + loop.size - 1])]
        reason = f"{quoted(phrase)} came {loop.times} times in a row, unlike in the source."
        findings.append(Finding(at, mended("loop", reason)))
    both = both.with_texts(texts)
    return both.with_texts(rewrapped(both.draft.script, texts)), findings


def _longest_repeat(words: Sequence[Word]) -> _Repeat:
    """Of a phrase that is cut off in its last round, the whole rounds that end there."""
    keys, best = [word.text.lower() for word in words], _Repeat(0, 1, 1)
    for size in range(1, min(_MOST_PHRASE_WORDS, len(keys) // 2) + 1):
        run = 0
        for index in range(size, len(keys)):
            run = run + 1 if keys[index] == keys[index - size] else 0
            found = _Repeat(index + 1 - (run // size + 1) * size, size, run // size + 1)
            best = found if found.extra_words > best.extra_words else best
    return best


def _times_said(said: Sequence[Word], phrase: Sequence[Word]) -> int:
    """A phrase that the source says again with a small change may come out the same both times."""
    keys = [word.text.lower() for word in said]
    echoes = len(phrase) > 2 and len(keys) - len(set(keys)) >= max(len(phrase) / 2, len(keys) / 4)
    repeat = _longest_repeat(said)
    is_the_phrase = coverage(phrase, said[repeat.start : repeat.start + repeat.size]) >= UNRELATED
    return max(repeat.times * is_the_phrase, 1 + echoes)


def _end(plain: str, word: Word) -> int:
    """Before its punctuation."""
    return plain.index(word.text, word.start) + len(word.text)
