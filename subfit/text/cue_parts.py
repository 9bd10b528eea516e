"""Splits one cue into several, at clauses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

import regex

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits, shown_lines
from subfit.subtitles.markup import count_chars, visible
from subfit.subtitles.timing import Grid
from subfit.text.breaks import BEFORE_CONJUNCTION, CLAUSE, PHRASE, guess_break_costs
from subfit.text.dashes import is_dialogue
from subfit.text.lines import Chunk, Space, wrap
from subfit.text.shown import show
from subfit.text.turns import line_dashes, second_languages
from subfit.text.usage import SENTENCE_END
from subfit.text.wording import word_spans

_USUAL_MIN_DURATION_MS = 1000
_LEAST_SHARE = 0.2
_UNEVEN = 2.0  # for the square of the difference between the halves' shares
_SENTENCE_BONUS = 0.2
_FULL = 0.95  # of the lines: words seldom fill them to the end
# Tags that count time from the cue's start, and music notes, which come in pairs.
_UNSPLITTABLE = regex.compile(r"<\d|\\(?:[kK][fo]?\d|t\(|move\(|fade?\()|[♪♫♬♩]")
_LABEL_END = regex.compile(r"[:：)\]）】*>]$")
_CLOSING_TAG = regex.compile(r"</|\{/|\{\\[ibus]0\}")
_EMPTY_PAIR = regex.compile(r"<([\w:]+)[^<>]*>(?R)*</\1>|\{\\([ibus])1\}\{\\\2[0]\}|\{([ibus])\}\{/\3\}")


def split_cue(cue: Cue, width: float, lang: str, limits: Limits, grid: Grid) -> list[Cue]:
    """The cue in two parts or more, or by itself if it has no place for that.

    `width` is that of the text which the cue will have, such as its translation. Time goes by the cue's own
    text, which is what is spoken.
    """
    is_bilingual = bool(second_languages(visible(cue)))  # its lines are said at once, not in turn
    if cue.is_fixed or is_bilingual or not shown_lines(cue) or _UNSPLITTABLE.search(cue.text):
        return [cue]
    splitter = _Splitter(cue, width, lang, limits, grid)
    starts = splitter.starts()
    return [splitter.part(*pair) for pair in pairwise(starts)] if len(starts) > 2 else [cue]


class _Splitter:
    """Positions count words."""

    def __init__(self, cue: Cue, width: float, lang: str, limits: Limits, grid: Grid) -> None:
        self._cue, self._width, self._limits, self._grid = cue, width, limits, grid
        self._shown = show(cue)
        plain = self._shown.plain
        self._dashes = dict(line_dashes(plain))
        self._is_dialogue = is_dialogue(cue)
        self._spans = _spans_after_dashes(plain, self._dashes)
        self._words = [plain[start:end] for start, end in self._spans]
        self._costs = [CLAUSE, *guess_break_costs(self._words, lang)]  # of a break before each word
        self._ends = [0, *accumulate(len(word) + 1 for word in self._words)]
        self._depths = [0, *accumulate(map(_brackets_opened, self._words))]
        self._gap_ms = 0 if limits.cues_may_touch else limits.min_gap_ms or 0

    def starts(self) -> list[int]:
        """Of each part, and the end of the last."""
        return [0, *self._splits(0, len(self._words), is_needed=True), len(self._words)]

    def part(self, first: int, last: int) -> Cue:
        """It has the tags that were open at its start, and closes them."""
        start, end = self._spans[first][0], self._spans[last - 1][1]
        if self._is_dialogue and not self._speakers(first, last):
            start = self._dashes.get(start, start)
        hidden = self._shown.hidden.items()
        head = "".join(tag for at, tags in hidden if at <= start for tag in tags)
        tail = "".join(tag for at, tags in hidden if at >= end for tag in tags)
        closing = (
            tag for tag in regex.split(r"(?<=[>}])", _EMPTY_PAIR.sub("", tail)) if _CLOSING_TAG.match(tag)
        )
        chunks = [self._chunk(at, start, end) for at in range(first, last)]
        lines = wrap(chunks, self._limits, max_chars=len(self._shown.plain))
        text = _EMPTY_PAIR.sub("", head) + "\n".join(lines) + "".join(closing)
        start_ms, end_ms = self._times(first, last)
        return replace(
            self._cue, start_ms=start_ms, end_ms=end_ms, text=self._shown.line_tags.wrap(text.split("\n"))
        )

    def _chunk(self, at: int, part_start: int, part_end: int) -> Chunk:
        plain, hidden = self._shown.plain, self._shown.hidden
        start, end = max(self._spans[at][0], part_start), self._spans[at][1]
        following = min(self._spans[at + 1][0], part_end) if at + 1 < len(self._spans) else end
        raw = "".join(
            "".join(hidden.get(offset, ()) if part_start < offset < part_end else ())
            + (self._shown.spellings[offset].replace("\n", " ") if offset < end else "")
            for offset in range(start, max(following, end))
        )
        before = plain[self._spans[at - 1][1] : start] if at else ""
        opens_line = "\n" in before
        space = Space(
            self._costs[at],
            " " if before else "",
            is_forced=opens_line and (start in self._dashes or plain.startswith(">>", start)),
            is_kept=opens_line and not plain[start].islower(),
        )
        return Chunk(space, raw, count_chars(plain[start:end]))

    def _splits(self, first: int, last: int, is_needed: bool = False) -> Iterator[int]:
        load = self._load(first, last)
        if not is_needed and load <= 1:
            return
        # Text without punctuation may have no clause for a long way.
        worst = PHRASE if load > 2 else BEFORE_CONJUNCTION
        places = self._speakers(first, last) or [
            at for at in range(first + 1, last) if self._may_part(first, at, last, worst)
        ]
        if places := [at for at in places if self._has_time(first, at) and self._has_time(at, last)]:
            best = min(places, key=lambda at: self._cost(first, at, last))
            yield from self._splits(first, best)
            yield best
            yield from self._splits(best, last)

    def _load(self, first: int, last: int) -> float:
        """Above 1, these words are too many for one cue, or take too long."""
        limits, share = self._limits, (self._ends[last] - self._ends[first]) / self._ends[-1]
        by_time = self._cue.duration_ms / limits.max_duration_ms if limits.max_duration_ms else 0
        return share * max(self._width / (_FULL * limits.wrap_length * limits.wrap_lines), by_time)

    def _speakers(self, first: int, last: int) -> list[int]:
        return [
            at for at in range(first + 1, last) if self._is_dialogue and self._spans[at][0] in self._dashes
        ]

    def _may_part(self, first: int, at: int, last: int, worst: float) -> bool:
        return (
            self._costs[at] <= worst
            and self._depths[at] <= 0
            and not _LABEL_END.search(self._words[at - 1])
            and _LEAST_SHARE <= self._share(first, at, last) <= 1 - _LEAST_SHARE
        )

    def _cost(self, first: int, at: int, last: int) -> float:
        bonus = _SENTENCE_BONUS if SENTENCE_END.search(self._words[at - 1]) else 0
        return self._costs[at] - bonus + _UNEVEN * (2 * self._share(first, at, last) - 1) ** 2

    def _share(self, first: int, at: int, last: int) -> float:
        return (self._ends[at] - self._ends[first]) / (self._ends[last] - self._ends[first])

    def _has_time(self, first: int, last: int) -> bool:
        start_ms, end_ms = self._times(first, last)
        return end_ms - start_ms >= (self._limits.min_duration_ms or _USUAL_MIN_DURATION_MS)

    def _times(self, first: int, last: int) -> tuple[int, int]:
        gap_ms = self._gap_ms if last < len(self._words) else 0
        return self._time_ms(first), self._grid.down(self._time_ms(last) - gap_ms)

    def _time_ms(self, at: int) -> int:
        return self._grid.down(self._cue.start_ms + self._cue.duration_ms * self._ends[at] // self._ends[-1])


def _spans_after_dashes(plain: str, dashes: dict[int, int]) -> list[tuple[int, int]]:
    """The words' places. A speaker's dash belongs to the word after it."""
    spans = []
    for start, end in pairwise(sorted({0, *dashes, len(plain)})):
        after = dashes.get(start, start)
        own = [(after + left, after + right) for left, right in word_spans(plain[after:end])]
        spans += [(start, own[0][1]), *own[1:]] if own and after > start else own
    return spans


def _brackets_opened(word: str) -> int:
    return sum(map(word.count, "([（【")) - sum(map(word.count, ")]）】"))
