"""Writes new words into a cue's frame."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import count_chars, escape, visible
from subfit.text.draft import Draft
from subfit.text.frames import Frame, Part, Point, Slot, Sound
from subfit.text.lines import Chunk, Space, chunk, paragraphs, width, wrap
from subfit.text.tags import Fill, place_marks
from subfit.text.wording import is_spaced

_LIKE_TIMING = re.compile(r"^([^\w\n]*\d+):(?=\d.*(?:[-–—] ?>|→)|[\d:,.]+[^\w\n]+\d+:\d+:\d)", re.MULTILINE)
_NO_BREAK_SPACE = re.compile("[\u00a0\u202f]")
_SLOT = "\ufdd0"  # a noncharacter, which no text holds


class Renderer:
    """Renders the cues of one file in one language. `sounds` has a draft for each sound sentence."""

    def __init__(self, lang: str, sounds: Mapping[int, Draft]) -> None:
        self._is_spaced = is_spaced(lang)
        self._sounds = sounds

    def render(
        self, frame: Frame, fills: Sequence[Fill], limits: Limits
    ) -> tuple[str, list[tuple[int, str]]]:
        """The cue's new text, and notes by sentence. `fills` go into the frame's slots."""
        notes: list[tuple[int, str]] = []
        filled = []
        for slot, fill in zip(frame.slots, fills, strict=True):
            placed = place_marks(slot, fill)
            notes += [(slot.sentence, note) for note in placed.notes]
            filled.append(list(self._words(fill, placed.marks, frame.cue)))
        chunks = self._chunks(frame, filled)
        if not chunks:
            return frame.cue.text, notes
        lines = wrap(chunks, limits, limits.max_chars(frame.cue.duration_ms))
        # With a full stop for its first colon, a line of times is not read as the start of another cue.
        return _LIKE_TIMING.sub(r"\1.", frame.line_tags.wrap(lines)), notes

    def fixed_lines(self, frame: Frame) -> list[tuple[int, int]]:
        """For each speaker's line or lines: its slots, and the characters it has besides their words."""
        filled = [[_SLOT, *self._visible_marks(slot, frame.cue)] for slot in frame.slots]
        lines = []
        for block in paragraphs(self._chunks(frame, filled)):
            slots = sum(each.raw.count(_SLOT) for each in block)
            chars = width(block)
            lines.append((slots, chars - slots))
        return lines

    def keeps_sounds(self, frame: Frame) -> bool:
        return all(self._is_kept(sound) for sound in frame.sounds)

    def _is_kept(self, sound: Sound) -> bool:
        draft = self._sounds[sound.sentence]
        return draft.wording.text == draft.sentence.text

    def _chunks(self, frame: Frame, filled: Sequence[Sequence[str | Space]]) -> list[Chunk]:
        parts = list(self._border(frame.borders[0], frame.cue))
        for words, border in zip(filled, frame.borders[1:], strict=True):
            parts += [*words, *self._border(border, frame.cue)]
        return chunk(parts, partial(_count, frame.cue.escaped, frame.cue.braced))

    def _border(self, parts: Sequence[Part], cue: Cue) -> Iterator[str | Space]:
        for part in parts:
            if isinstance(part, Sound):
                yield from self._sound(part, cue)
            elif isinstance(part, Space) and part.is_optional and not self._is_spaced:
                yield replace(part, text="")
            else:
                yield part

    def _sound(self, sound: Sound, cue: Cue) -> Iterator[str | Space]:
        draft = self._sounds[sound.sentence]
        if sound.tags and self._is_kept(sound):
            yield " ".join(sound.raw.split())
        else:
            yield from self._words(Fill(draft, 0, len(draft.words)), [], cue)
            yield sound.tags

    def _words(
        self, fill: Fill, marks: Sequence[tuple[tuple[int, int], str | Point]], cue: Cue
    ) -> Iterator[str | Space]:
        draft = fill.draft
        inner_space = match[0] if (match := _NO_BREAK_SPACE.search(cue.text)) else " "
        by_word: dict[int, list[tuple[int, str | Point]]] = {}
        for (at, offset), mark in marks:
            by_word.setdefault(at, []).append((offset, mark))
        for at in range(fill.start, fill.end):
            if at > fill.start:
                yield Space(draft.break_costs[at - 1], draft.joints[at])
            word, done = draft.words[at].replace(" ", inner_space), 0
            for offset, mark in by_word.get(at, ()):
                yield escape(word[done:offset], cue)
                yield mark if isinstance(mark, str) else self._point(mark, cue, is_first=offset == 0)
                done = offset
            yield escape(word[done:], cue)

    def _visible_marks(self, slot: Slot, cue: Cue) -> list[str]:
        return [self._point(point, cue, is_first=False) for point in slot.points if point.is_visible]

    def _point(self, point: Point, cue: Cue, is_first: bool) -> str:
        parts = self._border(point.parts, cue)
        raw = "".join(part if isinstance(part, str) else part.text for part in parts)
        if not point.is_visible:
            return raw
        return f"{raw} " if is_first else f" {raw}"


@lru_cache(maxsize=1 << 16)
def _count(escaped: bool, braced: bool, raw: str) -> int:
    return count_chars(visible(Cue(0, 0, raw, escaped, braced)))
