"""Picks a wording for each sentence and spreads it over the sentence's cues."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple

from subfit.fitting.budgets import budgets
from subfit.fitting.rooms import Load, Room
from subfit.fitting.spreads import Spread
from subfit.subtitles.limits import Limits
from subfit.text.draft import Draft
from subfit.text.render import Renderer
from subfit.text.rolling import roll_up
from subfit.text.script import Script
from subfit.text.tags import Fill
from subfit.text.wording import Wording, base_language

_BEAM = 12  # fillings of a shared cue that are kept, of each kind


@dataclass(frozen=True)
class Choice:
    wording: Wording
    cost: float = 0.0  # from 0 to about 1: the chance of harm, plus the content lost
    loses_content: bool = False  # then it is taken only if all of its cues fit


@dataclass(frozen=True)
class Arrangement:
    texts: tuple[str, ...]  # the new `Cue.text` of each cue
    chosen: tuple[int, ...]  # for each sentence, the index of its choice
    fits: tuple[bool, ...]  # for each sentence, whether all of its cues keep the limits
    notes: tuple[tuple[str, ...], ...]  # for each sentence, what a subtitler should look at
    cost: float  # what the search minimised
    needs_ms: tuple[int | None, ...]  # for each cue, the time in which its text fits, if any


class _Path(NamedTuple):
    """A way to fill a run's slots up to some slot."""

    cost: float = 0.0
    load: Load = Load()  # of the cue that is still being filled
    must_fit: bool = False  # that cue holds a choice that loses content
    choice: int = 0
    fill: Fill | None = None
    previous: "_Path | None" = None

    def steps(self, count: int) -> list["_Path"]:
        """The last `count` steps, oldest first."""
        found: list[_Path] = []
        step = self
        while len(found) < count and step.previous is not None:
            found.append(step)
            step = step.previous
        return found[::-1]

    def fills(self, count: int) -> list[Fill]:
        return [step.fill for step in self.steps(count) if step.fill]


def arrange(
    script: Script, choices: Sequence[Sequence[Choice]], limits: Limits, lang: str | None = None
) -> Arrangement:
    """The cheapest choices and splits. `lang` is the language of the choices, if it is not the script's.

    `choices[i][0]` is the unshortened wording of sentence i. A sound always gets that one.
    """
    search = Search(script, choices, limits, lang or script.lang)
    fills: list[list[Fill]] = [[] for _ in script.cues]
    chosen = [0] * len(script.sentences)
    notes: list[list[str]] = [list(search.notes(number)) for number in range(len(chosen))]
    cost = 0.0
    for run in runs(script):
        slots = [(number, cue) for number in run for cue in script.sentences[number].cues]
        path = search.best_path(run)
        cost += path.cost
        for (number, cue), step in zip(slots, path.steps(len(slots)), strict=True):
            fills[cue] += step.fills(1)
            chosen[number] = step.choice
        for number in run:
            if len(search.draft(number, chosen[number]).words) < len(script.sentences[number].pieces):
                notes[number].append("It has fewer words than cues, so a word is held over several.")

    texts = []
    for room, own in zip(search.rooms, fills, strict=True):
        text, cue_notes = room.text(own)
        texts.append(text)
        for number, note in cue_notes:
            notes[number].append(note)
    cue_fits = [room.fits(text) for room, text in zip(search.rooms, texts, strict=True)]
    needs_ms = tuple(room.needs_ms(text) for room, text in zip(search.rooms, texts, strict=True))
    if script.rolling:
        texts = roll_up(script.cues, [frame.cue for frame in script.frames], script.rolls, texts)
    fits = tuple(all(cue_fits[cue] for cue in sentence.cues) for sentence in script.sentences)
    return Arrangement(tuple(texts), tuple(chosen), fits, tuple(map(tuple, notes)), cost, needs_ms)


def runs(script: Script) -> list[list[int]]:
    """The numbers of the spoken sentences, grouped where they share cues."""
    found: list[list[int]] = []
    last_cue = None
    for number, sentence in enumerate(script.sentences):
        if sentence.kind == "speech":
            if sentence.cues[0] != last_cue:
                found.append([])
            found[-1].append(number)
            last_cue = sentence.cues[-1]
    return found


class Search:
    """A Viterbi pass over slots. Only a cue that two sentences share needs a beam."""

    def __init__(
        self, script: Script, choices: Sequence[Sequence[Choice]], limits: Limits, lang: str
    ) -> None:
        self._script, self._choices, self._lang = script, choices, lang
        self._is_translation = base_language(lang) != base_language(script.lang)
        fulls = [self._wording(number, 0).text for number in range(len(choices))]
        self._budgets = budgets(script, fulls, limits, lang)
        sounds = {n: self.draft(n, 0) for n, each in enumerate(script.sentences) if each.kind == "sound"}
        renderer = Renderer(lang, sounds)
        self.rooms = [Room(frame, renderer, limits, self._is_translation) for frame in script.frames]
        self._tagged: list[set[int]] = [set() for _ in choices]
        for slot in (slot for frame in script.frames for slot in frame.slots):
            for span in slot.spans:
                self._tagged[slot.sentence] |= {span.start[0], span.end[0]}

    def draft(self, sentence: int, choice: int) -> Draft:
        wording = self._wording(sentence, choice)
        return Draft(self._script.sentences[sentence], wording, self._lang, self._is_translation)

    def spread(self, sentence: int, choice: int) -> Spread:
        return Spread(self.draft(sentence, choice), self._budgets[sentence], self._tagged[sentence])

    def notes(self, sentence: int) -> Iterator[str]:
        if not self._choices[sentence][0].wording.text.strip():
            yield "Its new text was empty, so the source stands in for it."

    def best_path(self, run: Sequence[int]) -> _Path:
        if all(self._may_stay(number) for number in run):
            return self._unchanged(run)
        paths = [_Path()]
        for number in run:
            paths = self._add_sentence(paths, number)
        return paths[0]

    def _wording(self, sentence: int, choice: int) -> Wording:
        wording = self._choices[sentence][choice].wording
        return wording if wording.text.strip() else self._script.sentences[sentence].wording

    def _may_stay(self, number: int) -> bool:
        sentence = self._script.sentences[number]
        return self._wording(number, 0).text == sentence.text and all(
            self.rooms[cue].may_stay for cue in sentence.cues
        )

    def _unchanged(self, run: Sequence[int]) -> _Path:
        path = _Path()
        for number in run:
            draft = self.draft(number, 0)
            for piece in draft.sentence.pieces:
                path = _Path(fill=Fill(draft, piece.start, piece.end), previous=path)
        return path

    def _add_sentence(self, paths: list[_Path], number: int) -> list[_Path]:
        sentence = self._script.sentences[number]
        ends_run = self.rooms[sentence.cues[-1]].frame.slots[-1].sentence == number
        found: list[_Path] = []
        for index, choice in enumerate(self._choices[number]):
            bound = found[0].cost if found and ends_run else inf
            if index and (paths[0].cost + choice.cost >= bound or not choice.wording.text.strip()):
                continue
            spread = self.spread(number, index)
            loses_content = choice.loses_content and index > 0
            reached = [(0, path._replace(cost=path.cost + choice.cost)) for path in paths]
            for piece, cue in enumerate(sentence.cues):
                closes = ends_run or piece < len(sentence.pieces) - 1
                step = _Step(spread, piece, self.rooms[cue], index, loses_content)
                reached = step.close(reached, bound) if closes else step.leave_open(reached)
            found = _frontier([*found, *(path for _, path in reached)])
        return found


@dataclass(frozen=True)
class _Step:
    """Puts one piece of a sentence into its cue. Paths come and go with their position in the sentence."""

    spread: Spread
    piece: int
    room: Room
    choice: int
    loses_content: bool

    def leave_open(self, reached: list[tuple[int, _Path]]) -> list[tuple[int, _Path]]:
        return [
            (end, self._extend(path, start, end, cost))
            for end, cost in self.spread.ends[self.piece].items()
            for start, path in reached
        ]

    def close(self, reached: list[tuple[int, _Path]], bound: float) -> list[tuple[int, _Path]]:
        """The best path to each position at which the cue can end, if it costs less than `bound`."""
        slots = len(self.room.frame.slots)
        reached.sort(key=lambda each: each[1].cost)
        closed = []
        for end, end_cost in self.spread.ends[self.piece].items():
            best, least = None, bound
            for start, path in reached:
                if path.cost + end_cost >= least:
                    break
                if start < end:
                    full = self._extend(path, start, end, end_cost)
                    cost, fits = self.room.judge(full.load, partial(full.fills, slots))
                    if full.cost + cost < least and (fits or not full.must_fit):
                        best, least = full, full.cost + cost
            if best:
                closed.append((end, _Path(least, Load(), False, self.choice, best.fill, best.previous)))
        return closed

    def _extend(self, path: _Path, start: int, end: int, end_cost: float) -> _Path:
        draft, before = self.spread.draft, path.load
        start, end = self.spread.words(start, end)
        source = draft.sentence.pieces[self.piece]
        chars = draft.chars(start, end)
        load = Load(
            before.chars + chars,
            before.is_source and draft.is_source(start, end, source.start, source.end),
            before.has_space or " " in draft.joints[start + 1 : end],
            max(before.longest_word_chars, *draft.widths[start:end]),
        )
        cost = path.cost + end_cost + self.spread.piling_cost(self.piece, chars)
        return _Path(
            cost, load, path.must_fit or self.loses_content, self.choice, Fill(draft, start, end), path
        )


def _frontier(paths: list[_Path]) -> list[_Path]:
    """Cheapest first, without those that cost more than a like path and are no shorter."""
    kinds: dict[tuple[bool, bool], list[_Path]] = {}
    for path in sorted(paths, key=lambda path: (path.cost, path.load.chars)):
        kept = kinds.setdefault((path.must_fit, path.load.is_source), [])
        if not kept or path.load.chars < kept[-1].load.chars:
            kept[_BEAM - 1 :] = [path]  # the last place goes to the shortest
    return sorted((path for kept in kinds.values() for path in kept), key=lambda path: path.cost)
