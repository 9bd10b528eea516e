"""A wording made ready for its cues: spelled, measured and lined up with the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, pairwise

from subfit.subtitles.markup import count_chars
from subfit.text.breaks import break_costs
from subfit.text.script import Sentence
from subfit.text.usage import upper
from subfit.text.wording import Wording, core


class Draft:
    def __init__(self, sentence: Sentence, wording: Wording, lang: str, is_translation: bool) -> None:
        self.sentence, self.wording, self.lang, self.is_translation = sentence, wording, lang, is_translation
        self.joints = wording.joints
        self.words = [upper(word, lang) for word in wording.words] if sentence.in_capitals else wording.words
        self.widths = [count_chars(word) for word in self.words]
        self._ends = [
            0,
            *accumulate(w + len(joint) for w, joint in zip(self.widths, self.joints, strict=True)),
        ]

    def chars(self, start: int, end: int) -> int:
        """Of the words from `start` to `end`, on one line."""
        return self._ends[end] - self._ends[start] - len(self.joints[start])

    def is_source(self, start: int, end: int, source_start: int, source_end: int) -> bool:
        """Whether these words are the same as those words of the source."""
        if end - start != source_end - source_start:
            return False
        source = self.sentence.wording
        return (
            self.wording.words[start:end] == source.words[source_start:source_end]
            and self.joints[start + 1 : end] == source.joints[source_start + 1 : source_end]
        )

    @cached_property
    def break_costs(self) -> list[float]:
        return break_costs(self.wording, self.lang)

    @cached_property
    def origins(self) -> Sequence[int | None]:
        source, words = self.sentence.wording.words, self.wording.words
        if words == source:
            return range(len(words))
        given = self.wording.origins
        if given is None:
            return [None] * len(words) if self.is_translation else _same_words(source, words)
        if len(given) != len(words) or any(not 0 <= at < len(source) for at in given if at is not None):
            raise ValueError(f"The origins {given} do not suit {words} from {source}.")
        return given

    @cached_property
    def places(self) -> list[int]:
        """The source word that each word belongs with: its origin, or one between its neighbours' origins."""
        origins = self.origins
        known = [at for at, origin in enumerate(origins) if origin is not None]
        if len(known) == len(origins):
            return [origin for origin in origins if origin is not None]
        source_ends = list(accumulate(len(word) + 1 for word in self.sentence.wording.words))
        source_middles = [(start + end) / 2 for start, end in pairwise([0, *source_ends])]
        middles = [(start + end) / 2 for start, end in pairwise(self._ends)]
        xs = [0.0, *(middles[at] for at in known), self._ends[-1] + 1.0]
        ys = [0.0, *(source_middles[origin] for origin in origins if origin is not None), source_ends[-1]]
        places = []
        for at, origin in enumerate(origins):
            if origin is None:
                left = bisect_left(known, at)
                share = (middles[at] - xs[left]) / ((xs[left + 1] - xs[left]) or 1)
                origin = bisect_right(source_ends, ys[left] + share * (ys[left + 1] - ys[left]))
            places.append(min(origin, len(source_ends) - 1))
        return places


def _same_words(source: Sequence[str], words: Sequence[str]) -> list[int | None]:
    keys = [[core(word).lower() for word in each] for each in (source, words)]
    origins: list[int | None] = [None] * len(words)
    for start, at, size in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_matching_blocks():
        origins[at : at + size] = range(start, start + size)
    return origins
