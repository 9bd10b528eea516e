"""Cues that must be read together, with their differences marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from subfit.report.changes import Change
from subfit.report.diff import Piece, word_diff
from subfit.report.model import Report

_MAX_CUES = 8  # in speech, sentences can run into each other for minutes
_CUE_END = "\f"  # a space to the diff, and never in a cue's shown text


@dataclass(frozen=True)
class Row:
    change: Change
    before: list[Piece]  # empty for the later parts of a split cue
    after: list[Piece]


@dataclass(frozen=True)
class Passage:
    rows: list[Row]
    cuts: list[tuple[Piece, ...]]  # of a translation: each shortened sentence, marked in its full wording
    reasons: list[str]

    @property
    def meaning_at_risk(self) -> bool:
        return any(row.change.cue.meaning_at_risk for row in self.rows)

    @property
    def urgency(self) -> tuple[bool, float, float]:
        return max(row.change.cue.urgency for row in self.rows if row.change.cue.flags)


def sections(report: Report, changes: Sequence[Change]) -> dict[str, list[Passage]]:
    """The flagged passages, the most urgent first; then the shortened and the other changed ones."""
    found: dict[str, list[Passage]] = {"flagged": [], "shortened": [], "other": []}
    for group in _groups(report, changes):
        if any(change.cue.flags for change in group):
            found["flagged"].append(_passage(group))
        elif any(change.actions for change in group):
            kind = "shortened" if any(change.shortened for change in group) else "other"
            found[kind].append(_passage(group))
    found["flagged"].sort(key=lambda passage: passage.urgency, reverse=True)
    return found


def _groups(report: Report, changes: Sequence[Change]) -> Iterator[list[Change]]:
    running_on = {
        position
        for sentence in report.sentences
        if sentence.flags or sentence.text != sentence.full
        for position in sentence.cues[1:]
    }
    group: list[Change] = []
    for position, change in enumerate(changes):
        if group and change.part <= 1 and (position not in running_on or len(group) >= _MAX_CUES):
            yield group
            group = []
        group.append(change)
    yield group


def _passage(group: Sequence[Change]) -> Passage:
    """Compared as a whole, so that a word that moved to the next cue does not show as cut."""
    old = _CUE_END.join(change.before.text if change.part <= 1 else "" for change in group)
    new = _CUE_END.join(change.after.text for change in group)
    sides: tuple[Sequence[Piece], Sequence[Piece]] = [Piece(old)], [Piece(new)]
    cuts = []
    if group[0].is_translated:
        sentences = dict.fromkeys(sentence for change in group for sentence in change.shortened)
        cuts = [word_diff(sentence.full, sentence.text).merged for sentence in sentences]
    elif old != new:
        diff = word_diff(old, new)
        sides = diff.old, diff.new
    rows = list(map(Row, group, _by_cue(sides[0]), _by_cue(sides[1])))
    return Passage(rows, cuts, _reasons(group))


def _reasons(group: Sequence[Change]) -> list[str]:
    """Each sentence's flag once, although it stands on all of its cues; then the limits, cue by cue."""
    of_sentences, of_cues = [], []
    for change in group:
        for flag in change.cue.flags:
            if flag.kind not in change.cue.broken:
                of_sentences.append(flag.reason)
            else:
                of_cues.append(f"Cue {change.number}: {flag.reason}" if len(group) > 1 else flag.reason)
    # On a cue that it shares, a sentence's flag opens with the sentence's first words.
    named = {reason.partition("”: ")[2] for reason in of_sentences}
    return [reason for reason in dict.fromkeys(of_sentences) if reason not in named] + of_cues


def _by_cue(pieces: Sequence[Piece]) -> list[list[Piece]]:
    cues: list[list[Piece]] = [[]]
    for piece in pieces:
        first, *others = (Piece(text, piece.kind) for text in piece.text.split(_CUE_END))
        cues[-1].append(first)
        cues += ([other] for other in others)
    return [[piece for piece in cue if piece.text] for cue in cues]
