"""Pairs the sentences of two versions of one programme by their times, however each is split into cues."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from subfit.text.script import Script

_NEIGHBOURS = 3  # on each side of a sentence's start, that may be the one that overlaps it most


class Span(NamedTuple):
    start_ms: float
    end_ms: float
    sentence: int

    def overlap_ms(self, other: "Span") -> float:
        return min(self.end_ms, other.end_ms) - max(self.start_ms, other.start_ms)


class Match(NamedTuple):
    """Sentences of the two scripts that are spoken at the same time."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    agreement: float  # the time that both cover, as a share of the time that either does


def pair_sentences(first: Script, second: Script) -> list[Match]:
    """In order of time. Speech with nothing opposite it is left out."""
    sides = _spans(first), _spans(second)
    links = {(index, other) for index, span in enumerate(sides[0]) for other in _partner(span, sides[1])}
    links |= {(other, index) for index, span in enumerate(sides[1]) for other in _partner(span, sides[0])}
    groups: list[tuple[set[int], set[int]]] = []
    for link in sorted(links):
        if not groups or all(index > max(side) for index, side in zip(link, groups[-1], strict=True)):
            groups.append((set(), set()))
        for index, side in zip(link, groups[-1], strict=True):
            side.add(index)
    return [_match([sides[0][i] for i in sorted(a)], [sides[1][i] for i in sorted(b)]) for a, b in groups]


def _spans(script: Script) -> list[Span]:
    """Sentences that share a cue share its time by their words."""
    speech = [(number, one) for number, one in enumerate(script.sentences) if one.kind == "speech"]
    words: Counter[int] = Counter()
    for _, sentence in speech:
        words.update({piece.cue: piece.end - piece.start for piece in sentence.pieces})
    said: dict[int, int] = defaultdict(int)
    spans = []
    for number, sentence in speech:
        times = []
        for piece in sentence.pieces:
            cue, before = script.cues[piece.cue], said[piece.cue]
            said[piece.cue] += piece.end - piece.start
            times += [
                cue.start_ms + cue.duration_ms * n / words[piece.cue] for n in (before, said[piece.cue])
            ]
        spans.append(Span(min(times), max(times), number))
    return sorted(spans)


def _partner(span: Span, others: Sequence[Span]) -> list[int]:
    place = bisect_left(others, span)
    near = range(max(place - _NEIGHBOURS, 0), min(place + _NEIGHBOURS, len(others)))
    return sorted(
        (i for i in near if span.overlap_ms(others[i]) > 0), key=lambda i: span.overlap_ms(others[i])
    )[-1:]


def _match(first: list[Span], second: list[Span]) -> Match:
    a, b = (Span(side[0].start_ms, max(span.end_ms for span in side), 0) for side in (first, second))
    either_ms = max(a.end_ms, b.end_ms) - min(a.start_ms, b.start_ms)
    return Match(
        tuple(s.sentence for s in first), tuple(s.sentence for s in second), a.overlap_ms(b) / either_ms
    )
