"""Holds a file's cues to every limit, including those that depend on their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limit, Limits, shown_lines
from subfit.subtitles.timing import gaps_ms
from subfit.text.dashes import in_dash_style
from subfit.text.rolling import newly_shown


@dataclass(frozen=True)
class Verdict:
    cue: Cue
    lines: list[str]  # on screen
    new_lines: list[str]  # to be read: without the repeats of rolling captions
    gap_ms: int | None  # to the next cue; None if there is none, or no limit on it
    broken: tuple[Limit, ...]


def verdicts(cues: Sequence[Cue], limits: Limits) -> list[Verdict]:
    gaps = gaps_ms(cues) if limits.min_gap_ms else [None] * len(cues)
    return [_verdict(*row, limits) for row in zip(cues, newly_shown(cues), gaps, strict=True)]


def _verdict(cue: Cue, new: Cue, gap_ms: int | None, limits: Limits) -> Verdict:
    lines = shown_lines(cue)
    new_lines = lines if new.text == cue.text else shown_lines(new)
    broken = [*limits.broken_speed(new_lines, cue.duration_ms), *limits.broken_lines(lines)]
    if new_lines and limits.min_duration_ms and cue.duration_ms < limits.min_duration_ms:
        broken.append("min-duration")
    if lines and limits.max_duration_ms and cue.duration_ms > limits.max_duration_ms:
        broken.append("max-duration")
    if gap_ms is not None and not limits.allows_gap(gap_ms):
        broken.append("gap")
    if len(new_lines) > 1 and in_dash_style(new, limits) != new:
        broken.append("dash")
    return Verdict(cue, lines, new_lines, gap_ms, tuple(broken))
