"""Moves text back that has slipped into a neighbouring cue."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from math import inf
from typing import NamedTuple

from subfit.fitting.postediting.comparison import Comparison
from subfit.fitting.postediting.cue_texts import keeping, rewrapped
from subfit.fitting.postediting.findings import Finding, mended, quoted
from subfit.fitting.postediting.meanings import RELATED, UNRELATED, Word, closeness, count_letters, coverage
from subfit.fitting.results import Flag
from subfit.text.usage import SENTENCE_END

_REACH_CUES = 2
# In units of one word's closeness to the source, which is about 0.35 higher at its own time.
_PER_MOVED_WORD = 0.07
_EMPTY_CUE = 1.5
_SPLIT_AT_STOP, _SPLIT_AT_PAUSE, _SPLIT_ELSEWHERE = 0.2, 0.6, 1.0
_SURE_GAIN, _SOME_GAIN = 0.22, 0.08  # for each moved word


class _Placed(NamedTuple):
    word: Word
    cue: int
    closeness: dict[int, float]  # to what is said in each cue within reach
    split_cost: float  # of starting a cue with it


class _Move(NamedTuple):
    placed: _Placed
    to: int


def mend_shifts(both: Comparison) -> tuple[Comparison, list[Finding]]:
    if both.draft.script.rolling:
        return both, []
    texts: dict[int, str] = {}
    findings = []
    for run in _runs(_best_moves(both)):
        if not _is_sure(both, run):
            continue
        if new := _texts(both, run):
            texts |= new
            findings += [Finding(at, mended("shifted", _reason(both, at))) for at in new]
        else:
            move = next(move for move in run if move.to != move.placed.cue)
            side = "a later" if move.to > move.placed.cue else "an earlier"
            reason = f"The text around {quoted(move.placed.word.text)} seems to belong to {side} cue."
            findings.append(Finding(move.placed.cue, Flag("shifted", reason)))
    whole = {cue.text for cue in both.draft.cues}
    both = both.with_texts(texts)
    pieced = [at for at, text in texts.items() if text and text not in whole]
    return both.with_texts(rewrapped(both.draft.script, pieced)), findings


def _reason(both: Comparison, at: int) -> str:
    plain = both.draft.shown[at].plain
    return f"text had slipped between cues. This one {f'read {quoted(plain)}' if plain else 'was empty.'}"


def _placed_words(both: Comparison) -> Iterator[_Placed]:
    draft = both.draft
    for cue, words in enumerate(draft.words):
        reach = range(max(cue - _REACH_CUES, 0), min(cue + _REACH_CUES + 1, len(draft.cues)))
        best = {at: closeness(words, said).max(1) for at in reach if words and (said := both.said_in(at))}
        for index, word in enumerate(words):
            scores = {at: float(each[index]) for at, each in best.items()} if cue in best else {cue: 0.0}
            before = draft.shown[cue].plain[words[index - 1].start : word.start] if index else ""
            yield _Placed(word, cue, scores, _split_cost(before))


def _split_cost(before: str) -> float:
    """`before` is the cue's previous word, and all up to this one."""
    if not before:
        return 0.0
    if SENTENCE_END.search(before.rstrip(" \n-–—")):
        return _SPLIT_AT_STOP
    return _SPLIT_ELSEWHERE if before.rstrip(" ")[-1].isalnum() else _SPLIT_AT_PAUSE


def _best_moves(both: Comparison) -> list[_Move]:
    """A cue for each word of the draft, in order, so that words are closest to what is said then."""
    spoken = [0, *accumulate(bool(both.said_in(at)) for at in range(len(both.draft.cues)))]
    words = list(_placed_words(both))
    scores, pointers = {-1: 0.0}, []
    for placed in words:
        reached, came_from = {}, {}
        for cue, close in placed.closeness.items():
            best = -inf
            for last, score in scores.items():
                if last < cue:
                    score -= placed.split_cost + _EMPTY_CUE * (spoken[cue] - spoken[last + 1])
                if last <= cue and score > best:
                    best, came_from[cue] = score, last
            if cue in came_from:
                reached[cue] = best + close - _PER_MOVED_WORD * (cue != placed.cue)
        scores = reached
        pointers.append(came_from)
    cue = max(scores, key=lambda last: scores[last] + _EMPTY_CUE * spoken[last + 1])
    moves = []
    for placed, came_from in zip(reversed(words), reversed(pointers), strict=True):
        moves.append(_Move(placed, cue))
        cue = came_from[cue]
    return moves[::-1]


def _runs(moves: Sequence[_Move]) -> Iterator[list[_Move]]:
    """The words of each group of cues that pass text to each other."""
    run: list[_Move] = []
    last = -1
    for move in moves:
        if min(move.placed.cue, move.to) > last:
            yield run
            run = []
        run.append(move)
        last = max(last, move.placed.cue, move.to)
    yield run


def _is_sure(both: Comparison, run: Sequence[_Move]) -> bool:
    """Translators put a sentence's words in their own order, so parts of one are left where they are."""
    moved = [move for move in run if move.to != move.placed.cue]
    if not moved or not all(map(both.is_in_step, _cues(run))):
        return False
    close = sum(move.placed.closeness[move.to] for move in moved) / len(moved)
    gain = close - sum(move.placed.closeness[move.placed.cue] for move in moved) / len(moved)
    parts = (next(own).placed for _, own in groupby(run, lambda move: (move.placed.cue, move.to)))
    at_stops = all(part.split_cost <= _SPLIT_AT_STOP for part in parts)
    is_surplus = at_stops and _evens_lengths(both, run)
    is_chain = len({move.placed.cue for move in moved}) > 2
    if gaps := {move.to for move in moved if not both.draft.words[move.to]}:
        # A cue whose line is missing must not take a few of its neighbour's words instead.
        least = UNRELATED if at_stops or is_chain else RELATED
        given = {at: [move.placed.word for move in moved if move.to == at] for at in gaps}
        is_said = all(coverage(both.said_in(at), words) >= least for at, words in given.items())
        return (is_surplus and gain >= -_SOME_GAIN) or (is_said and close >= least and gain >= _SOME_GAIN)
    leaves_a_gap = not {move.placed.cue for move in run} <= {move.to for move in run}
    is_closer = close >= RELATED and gain >= (_SOME_GAIN if is_surplus else _SURE_GAIN)
    return is_closer and (is_chain or (at_stops and not leaves_a_gap))


def _evens_lengths(both: Comparison, run: Sequence[_Move]) -> bool:
    """Whether the cues that had words come much closer to the length of what is said in them."""
    letters: Counter[int] = Counter()
    for move in run:
        letters[move.to] += len(move.placed.word.text)
    before = after = 0.0
    for at in {move.placed.cue for move in run}:
        expected = both.length_ratio * count_letters(both.said_in(at))
        before += abs(count_letters(both.draft.words[at]) - expected)
        after += abs(letters[at] - expected)
    return after < before / 2


def _cues(run: Sequence[_Move]) -> list[int]:
    return sorted({cue for move in run for cue in (move.placed.cue, move.to)})


def _texts(both: Comparison, run: Sequence[_Move]) -> dict[int, str] | None:
    """None where a cue cannot be parted, or has marks and no words."""
    draft = both.draft
    parts: dict[int, list[str]] = {at: [] for at in _cues(run)}
    if any(draft.cues[at].text.strip() and not draft.words[at] for at in parts):
        return None
    for cue, own in groupby(run, lambda move: move.placed.cue):
        shown = draft.shown[cue]
        firsts = [next(some) for _, some in groupby(own, lambda move: move.to)]
        if len(firsts) == 1:
            parts[firsts[0].to].append(draft.cues[cue].text)
            continue
        if not {0, len(shown.plain)} >= set(shown.hidden):
            return None
        starts = [0, *(_with_its_marks(shown.plain, move.placed.word) for move in firsts[1:])]
        for move, start, end in zip(firsts, starts, [*starts[1:], len(shown.plain)], strict=True):
            parts[move.to].append(keeping(shown, range(start, end)))
    return {at: "\n".join(own) for at, own in parts.items()}


def _with_its_marks(plain: str, word: Word) -> int:
    """Where the word starts, with the dash or note that opens its line."""
    line_start = plain.rfind("\n", 0, word.start) + 1
    return word.start if any(map(str.isalnum, plain[line_start : word.start])) else line_start
