"""Each cue beside its original, as a viewer sees them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from subfit.fitting.results import SentenceResult
from subfit.report import measure
from subfit.report.model import CueReport, Report
from subfit.subtitles import srt
from subfit.subtitles.cue import Cue
from subfit.subtitles.formats import SUFFIXES
from subfit.subtitles.limits import SPEEDS, Limits
from subfit.text.rules import verdicts

_NUMBER = re.compile(r"[0-9]{1,9}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Shown:
    text: str  # without tags
    speed: float | None  # in the unit of the speed limit; None: it has no text, or no time on screen
    is_too_fast: bool


@dataclass(frozen=True)
class Change:
    cue: CueReport
    before: Shown  # the parts of a split cue share it
    after: Shown
    part: int  # of a split cue, from 1; 0 if it was not split
    shortened: tuple[SentenceResult, ...]  # those of its sentences that are not in their full wording
    is_translated: bool

    @property
    def number(self) -> int:
        """As a subtitle editor shows it."""
        label = self.cue.label or ""
        return int(label) if _NUMBER.fullmatch(label) else self.cue.number

    @property
    def is_retimed(self) -> bool:
        return self.cue.end_ms != self.cue.source_end_ms

    @property
    def actions(self) -> list[str]:
        """What was done to it; empty if nothing was."""
        differs = self.before.text != self.after.text
        is_edited = differs and not (self.is_translated or self.shortened or self.part)
        same_words = self.before.text.split() == self.after.text.split()
        done = {
            "translated": self.is_translated and differs,
            "shortened": differs and self.shortened,
            "rewrapped": is_edited and same_words,
            "edited": is_edited and not same_words,
            "split": self.part,
            "retimed": self.is_retimed and not self.part,
        }
        return [action for action, applies in done.items() if applies]


def changes(report: Report) -> list[Change]:
    """One for each cue, changed or not, in running order."""
    signature = report.signature
    groups = [list(parts) for _, parts in groupby(report.cues, lambda cue: cue.source_number)]
    originals = [Cue(first.start_ms, first.source_end_ms, first.source) for first, *_ in groups]
    written = [Cue(cue.start_ms, cue.end_ms, cue.text) for cue in report.cues]
    before = _shown(originals, report.input, signature.source_limits)
    after = _shown(written, report.output, signature.limits) if report.output else before
    shortened: dict[int, list[SentenceResult]] = {}
    for sentence in report.sentences:
        for position in sentence.cues if sentence.text != sentence.full else ():
            shortened.setdefault(position + 1, []).append(sentence)
    is_translated = signature.input_lang != signature.target_lang
    return [
        Change(
            cue=cue,
            before=original,
            after=after[cue.number - 1],
            part=part if len(parts) > 1 else 0,
            shortened=tuple(shortened.get(cue.number, ())),
            is_translated=is_translated,
        )
        for original, parts in zip(before, groups, strict=True)
        for part, cue in enumerate(parts, 1)
    ]


def speed_unit(limits: Limits) -> str:
    return "wpm" if limits.wpm else "cps"


def printable(text: str) -> str:
    """Without control characters, or the bytes of a file name that are not valid Unicode."""
    return _UNPRINTABLE.sub("\ufffd", text)


def _shown(cues: Sequence[Cue], path: Path, limits: Limits) -> list[Shown]:
    blank = SUFFIXES.get(path.suffix.lower(), srt).BLANK  # how this format spells tags
    shown = []
    for verdict in verdicts(
        [replace(cue, escaped=blank.escaped, braced=blank.braced) for cue in cues], limits
    ):
        speed = measure.speed(verdict, limits) or None
        shown.append(Shown(printable("\n".join(verdict.lines)), speed, not SPEEDS.isdisjoint(verdict.broken)))
    return shown
