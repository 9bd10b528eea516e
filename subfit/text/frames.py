"""A cue with its speech lifted out: what stays, and the slots that new words go into."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import regex

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.breaks import BOUND, CLAUSE, PLAIN
from subfit.text.lines import Space
from subfit.text.shown import LineTags, Shown
from subfit.text.turns import Speech, Word
from subfit.text.usage import SENTENCE_END
from subfit.text.wording import has_wide

_BETWEEN_SENTENCES = CLAUSE - 0.15  # better than any break inside a sentence
_NEW_SPEAKER = Space(CLAUSE, is_forced=True)
_TAG_NAME = regex.compile(
    r"<(?P<closes>/)?(?:\w+:)?(?P<name>[A-Za-z]+)(?!.*/>)|\{(?P<closes>/)?(?P<name>[ibus])\}"
)
_OVERRIDE_NAME = regex.compile(r"\{(?P<name>\\[ibus])(?:1|(?P<closes>0))\}")
_TIMESTAMP = regex.compile(r"<\d")


@dataclass(frozen=True)
class Sound:
    """The text inside the brackets of a sound label."""

    sentence: int
    raw: str
    tags: str  # those inside it, which follow a new text


Part = str | Space | Sound  # a string is spelled as in the file


@dataclass(frozen=True)
class Point:
    """Marks that stand between two words."""

    before_word: int  # in the sentence
    parts: tuple[str | Sound, ...]
    is_visible: bool
    opens: bool  # it clings to the word after it


@dataclass(frozen=True)
class Span:
    """A pair of tags around some of a slot's words."""

    opening: str
    closing: str
    start: tuple[int, int]  # the word in the sentence, and the offset in that word
    end: tuple[int, int]  # the last word, and the offset after the last tagged character


@dataclass(frozen=True)
class Slot:
    """The words `start` to `end` of a sentence, as one cue holds them."""

    sentence: int
    start: int
    end: int
    points: tuple[Point, ...]
    spans: tuple[Span, ...]  # outer before inner

    @property
    def has_inner_marks(self) -> bool:
        """Marks around all of the words stay there, whatever the words become."""
        whole = self.start, self.end - 1
        spans_inside = any((span.start[0], span.end[0]) != whole for span in self.spans)
        return spans_inside or any(self.start < point.before_word < self.end for point in self.points)


@dataclass(frozen=True)
class Frame:
    cue: Cue  # of a rolling cue, the new lines only
    slots: tuple[Slot, ...]
    borders: tuple[tuple[Part, ...], ...]  # before each slot, and after the last
    sounds: tuple[Sound, ...]
    line_tags: LineTags
    rolling_lines: int | None = None  # a rolling cue has no room for more lines than it brought

    def own_limits(self, limits: Limits) -> Limits:
        return replace(limits, max_lines=self.rolling_lines) if self.rolling_lines else limits


@dataclass(frozen=True)
class Stretch:
    """The words that a sentence has in a cue."""

    sentence: int
    start: int
    words: Sequence[Word]


_Tag = tuple[int, int]  # its offset in the plain text, and its rank among the tags there


def build_frame(shown: Shown, speech: Speech, stretches: Sequence[Stretch], first_sound: int) -> Frame:
    """`first_sound` is the number of the sentence that the cue's first sound label became."""
    return _Framer(shown, speech, first_sound).frame(stretches)


class _Framer:
    def __init__(self, shown: Shown, speech: Speech, first_sound: int) -> None:
        self._shown, self._speech = shown, speech
        self._sounds = {
            start: (end, self._sound(first_sound + number, start, end))
            for number, (start, end) in enumerate(speech.sounds)
        }
        self._taken: set[_Tag] = set()  # by spans

    def frame(self, stretches: Sequence[Stretch]) -> Frame:
        edges = [(each.words[0].offsets[0], each.words[-1].offsets[-1] + 1) for each in stretches]
        pairs: list[list[tuple[_Tag, _Tag]]] = [[] for _ in stretches]
        starts, ends = [start for start, _ in edges], [end for _, end in edges]
        for opening, closing in self._pairs():
            first, last = bisect_right(ends, opening[0]), bisect_left(starts, closing[0]) - 1
            if first == last:
                pairs[first].append((opening, closing))
        slots = tuple(self._slot(*both) for both in zip(stretches, pairs, strict=True))
        between = zip([0, *ends], [*starts, len(self._shown.plain)], strict=True)
        borders = tuple(self._border(start, end) for start, end in between)
        sounds = tuple(sound for _, sound in self._sounds.values())
        return Frame(self._shown.cue, slots, borders, sounds, self._shown.line_tags)

    def _sound(self, sentence: int, start: int, end: int) -> Sound:
        tags = ["".join(self._shown.hidden.get(at, ())) if at > start else "" for at in range(start, end)]
        raw = "".join(tag + char for tag, char in zip(tags, self._shown.spellings[start:end], strict=True))
        return Sound(sentence, raw, "".join(tags))

    def _pairs(self) -> list[tuple[_Tag, _Tag]]:
        """Opening tags with their closing tags. Timed words have none: their tags must stay in order."""
        in_sounds = {at for start, end in self._speech.sounds for at in range(start + 1, end)}
        pairs = []
        unclosed: dict[str, list[_Tag]] = {}
        for at, tags in self._shown.hidden.items():
            for rank, tag in enumerate(tags):
                if _TIMESTAMP.match(tag):
                    return []
                if at not in in_sounds and (match := _TAG_NAME.match(tag) or _OVERRIDE_NAME.match(tag)):
                    waiting = unclosed.setdefault(match["name"].lower(), [])
                    if not match["closes"]:
                        waiting.append((at, rank))
                    elif waiting:
                        pairs.append((waiting.pop(), (at, rank)))
        return sorted(pairs)

    def _slot(self, stretch: Stretch, pairs: Sequence[tuple[_Tag, _Tag]]) -> Slot:
        chars = [
            (offset, (stretch.start + number, at))
            for number, word in enumerate(stretch.words)
            for at, offset in enumerate(word.offsets)
            if word.text[at] != " "
        ]
        offsets, places = [offset for offset, _ in chars], [place for _, place in chars]
        spans = []
        for opening, closing in pairs:
            first, end = bisect_left(offsets, opening[0]), bisect_left(offsets, closing[0])
            if 0 < end - first < len(offsets):
                self._taken |= {opening, closing}
                word, at = places[end - 1]
                spans.append(Span(self._tag(opening), self._tag(closing), places[first], (word, at + 1)))
        points = tuple(
            point
            for (before, after), (word, _) in zip(pairwise(offsets), places, strict=False)
            if after > before + 1 or after in self._shown.hidden
            for point in self._points(before + 1, after, word + 1)
        )
        return Slot(stretch.sentence, stretch.start, stretch.start + len(stretch.words), points, tuple(spans))

    def _points(self, start: int, end: int, before_word: int) -> Iterator[Point]:
        plain = self._shown.plain
        items = list(self._items(start, end))
        seen = [at for at in range(start, end) if not plain[at].isspace()]
        if seen:
            parts = tuple(
                part if is_tag or not plain[at].isspace() else " "
                for at, part, is_tag in items
                if is_tag or seen[0] <= at <= seen[-1]
            )
            yield Point(before_word, parts, is_visible=True, opens=False)
            return
        tags = [(at > start, part) for at, part, is_tag in items if is_tag]
        for opens, group in groupby(tags, key=lambda tag: tag[0]):
            yield Point(before_word, tuple(part for _, part in group), is_visible=False, opens=opens)

    def _items(self, start: int, end: int) -> Iterator[tuple[int, str | Sound, bool]]:
        """What stands from `start` up to the character at `end`: offset, spelling and whether it is a tag."""
        at = start
        while True:
            for rank, tag in enumerate(self._shown.hidden.get(at, ())):
                if (at, rank) not in self._taken:
                    yield at, tag, True
            if at >= end:
                return
            following, part = self._sounds.get(at) or (at + 1, self._shown.spellings[at])
            yield at, part, False
            at = following

    def _border(self, start: int, end: int) -> tuple[Part, ...]:
        plain, speakers = self._shown.plain, self._speech.speaker_starts
        parts: list[Part] = []
        for at, part, is_tag in self._items(start, end):
            if at in speakers and not (isinstance(part, str) and part.startswith("</")):
                parts.append(_NEW_SPEAKER)
            parts.append(part if is_tag or not plain[at].isspace() else self._space(at, start, end))
        if end in speakers:
            parts.append(_NEW_SPEAKER)
        if start > 0 and end < len(plain) and not any(isinstance(part, Space) for part in parts):
            parts.append(Space(_BETWEEN_SENTENCES, is_optional=True))
        return tuple(parts)

    def _space(self, at: int, start: int, end: int) -> Space:
        plain = self._shown.plain
        if start > 0 and end < len(plain) and plain[start:end].isspace():
            is_ended = bool(SENTENCE_END.search(plain[max(0, start - 4) : start]))
            # Without a stop, only the line break shows that a new sentence starts.
            return Space(_BETWEEN_SENTENCES, is_optional=is_ended, is_kept=plain[at] == "\n" and not is_ended)
        if plain[at] == "\n":
            return Space(CLAUSE, is_kept=True)
        if at in self._speech.openers:
            return Space(2 * BOUND)
        beside = plain[at - 1 : at] + plain[at + 1 : at + 2]
        return Space(
            CLAUSE if any(char in "[]()（）" for char in beside) else PLAIN if has_wide(beside) else BOUND
        )

    def _tag(self, tag: _Tag) -> str:
        return self._shown.hidden[tag[0]][tag[1]]
