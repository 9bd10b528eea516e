"""A draft beside its source: cue by cue, and sentence by sentence."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from subfit.fitting.checks.passage import Passage
from subfit.fitting.postediting.meanings import RELATED, Meanings, Word, count_letters, coverage, names_among
from subfit.subtitles.cue import Cue
from subfit.text.pairing import Match, pair_sentences
from subfit.text.script import read_script
from subfit.text.shown import show

_IN_STEP_MS = 400
_NEAR_CUES = 8  # on each side of a cue's start, that may overlap it
_SAME_TIME = 0.9  # of the time that either side of a couple covers
_MOST_SENTENCES = 12  # in a couple. More means that a file's cues overlap, and nothing is paired for sure
_SHARED_TIME = 0.3  # of the shorter of two cues


class Side:
    """One of the two files."""

    def __init__(self, cues: Sequence[Cue], lang: str, meanings: Meanings) -> None:
        self.cues, self.lang, self.meanings = cues, lang, meanings
        self.script = read_script(cues, lang)
        self.shown = [show(frame.cue) for frame in self.script.frames]

    @cached_property
    def words(self) -> list[list[Word]]:
        return self.meanings.of([each.plain for each in self.shown], self.lang)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_among(word for own in self.words for word in own)

    @property
    def speech_count(self) -> int:
        return sum(sentence.kind == "speech" for sentence in self.script.sentences)

    def words_in(self, cues: Iterable[int]) -> list[Word]:
        return [word for at in sorted(set(cues)) if 0 <= at < len(self.cues) for word in self.words[at]]

    def cues_of(self, sentences: Iterable[int]) -> list[int]:
        return sorted({cue for number in sentences for cue in self.script.sentences[number].cues})

    def text_of(self, sentences: Iterable[int]) -> str:
        """A line for each sentence."""
        return "\n".join(self.script.sentences[number].text for number in sentences)

    def around(self, sentences: Sequence[int]) -> str:
        """The sentence before these and the one after."""
        near = (min(sentences) - 1, max(sentences) + 1)
        return self.text_of(number for number in near if 0 <= number < len(self.script.sentences))

    def near(self, cue: Cue) -> list[int]:
        """The cues that start at about the time of a cue of the other file, in order of time."""
        place = bisect_left(self._starts, (cue.start_ms,))
        return [at for _, at in self._starts[max(place - _NEAR_CUES, 0) : place + _NEAR_CUES]]

    def during(self, cue: Cue) -> list[int]:
        """The cues that are on screen with a cue of the other file."""
        return [at for at in self.near(cue) if _share_time(cue, self.cues[at])]

    @cached_property
    def _starts(self) -> list[tuple[int, int]]:
        return sorted((cue.start_ms, at) for at, cue in enumerate(self.cues))


@dataclass(frozen=True)
class Couple:
    """Sentences of the two files that are spoken at the same time. Texts have a line for each sentence."""

    match: Match
    source: str
    draft: str
    source_around: str  # translators move words between neighbouring sentences
    draft_around: str
    source_words: list[Word]  # of their whole cues
    draft_words: list[Word]

    @cached_property
    def coverages(self) -> tuple[float, float]:
        """Of each side by the other. Either may have words of other sentences in its cues."""
        return coverage(self.draft_words, self.source_words), coverage(self.source_words, self.draft_words)

    @property
    def is_exact(self) -> bool:
        """Then no words have moved to or from the sentences around."""
        return self.match.agreement >= _SAME_TIME

    @property
    def is_related(self) -> bool:
        return max(self.coverages) >= RELATED


class Comparison:
    def __init__(self, source: Side, draft: Side) -> None:
        self.source, self.draft = source, draft

    def with_texts(self, texts: dict[int, str]) -> "Comparison":
        """With new texts in some of the draft's cues."""
        if not texts:
            return self
        cues = [replace(cue, text=texts.get(at, cue.text)) for at, cue in enumerate(self.draft.cues)]
        return Comparison(self.source, Side(cues, self.draft.lang, self.draft.meanings))

    @cached_property
    def opposite(self) -> list[list[int]]:
        """For each cue of the draft, those of the source that are on screen with it."""
        return [self.source.during(cue) for cue in self.draft.cues]

    @cached_property
    def length_ratio(self) -> float:
        """The draft's letters for each one of the source."""
        draft, source = (sum(map(count_letters, side.words)) for side in (self.draft, self.source))
        return draft / max(source, 1)

    def passages(self, source: str, draft: str) -> tuple[Passage, Passage]:
        """A text of each file, as the checks read them."""
        return Passage(source, self.source.lang), Passage(draft, self.draft.lang)

    def said_in(self, cue: int) -> list[Word]:
        """The source's words at the time of a cue of the draft."""
        return self.source.words_in(self.opposite[cue])

    def is_in_step(self, cue: int) -> bool:
        """Whether the cue starts and ends when cues of the source do."""
        own, others = self.draft.cues[cue], [self.source.cues[at] for at in self.opposite[cue]]
        return bool(others) and (
            max(abs(own.start_ms - others[0].start_ms), abs(own.end_ms - others[-1].end_ms)) <= _IN_STEP_MS
        )

    @cached_property
    def couples(self) -> list[Couple]:
        source, draft = self.source, self.draft
        return [
            Couple(
                match,
                source.text_of(match.first),
                draft.text_of(match.second),
                source.around(match.first),
                draft.around(match.second),
                source.words_in(source.cues_of(match.first)),
                draft.words_in(draft.cues_of(match.second)),
            )
            for match in pair_sentences(source.script, draft.script)
            if len(match.first + match.second) <= _MOST_SENTENCES
        ]


def _share_time(first: Cue, second: Cue) -> bool:
    shared_ms = min(first.end_ms, second.end_ms) - max(first.start_ms, second.start_ms)
    return shared_ms > _SHARED_TIME * max(min(first.duration_ms, second.duration_ms), 0)
