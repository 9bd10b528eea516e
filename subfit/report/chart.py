"""Reading speed over the programme, as shapes for the page to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from subfit.report.changes import Change, Shown, speed_unit
from subfit.report.model import Report
from subfit.subtitles.limits import Limits
from subfit.subtitles.ttml_clock import clock_time

WIDTH, HEIGHT = 800, 84  # of the plot, in SVG units
_MAX_BARS = 200
_TOP = 2  # the plot's height, in limits
_TIMES = 5


@dataclass(frozen=True)
class Bar:
    x: float
    width: float
    height: float  # up to the limit
    excess: float  # above it


@dataclass(frozen=True)
class Strip:
    name: str
    limit: float
    unit: str
    too_fast: int
    bars: list[Bar]


@dataclass(frozen=True)
class Chart:
    strips: list[Strip]
    times: list[tuple[float, str]]  # x and label
    cues_per_bar: int
    width: int = WIDTH
    height: int = HEIGHT
    limit_height: float = HEIGHT / _TOP


def chart(report: Report, changes: Sequence[Change]) -> Chart:
    """Cues stand side by side in running order, each in the same place before and after."""
    per_bar = math.ceil(len(changes) / _MAX_BARS)
    signature, before = report.signature, [change.before for change in changes]
    originals = [change.before for change in changes if change.part <= 1]
    strips = [_strip("Before" if report.after else "", before, originals, signature.source_limits, per_bar)]
    if report.after:
        after = [change.after for change in changes]
        strips.append(_strip("After", after, after, signature.limits, per_bar))
    marked = sorted({len(changes) * step // _TIMES for step in range(_TIMES)})
    times = [
        (round(WIDTH * at / len(changes), 1), clock_time(changes[at].cue.start_ms)[:-4]) for at in marked
    ]
    return Chart(strips, times, per_bar)


def _strip(name: str, drawn: list[Shown], counted: list[Shown], limits: Limits, per_bar: int) -> Strip:
    limit, step = limits.wpm or limits.cps or 1, WIDTH / len(drawn)
    bars = []
    for start in range(0, len(drawn), per_bar):
        cues = drawn[start : start + per_bar]
        level = min(max(_level(cue, limit) for cue in cues), _TOP) * HEIGHT / _TOP
        height = min(level, HEIGHT / _TOP)
        excess = max(level - height, 1.5) if any(cue.is_too_fast for cue in cues) else 0  # enough to be seen
        bars.append(Bar(*(round(size, 1) for size in (start * step, 0.8 * len(cues) * step, height, excess))))
    return Strip(name, limit, speed_unit(limits), sum(cue.is_too_fast for cue in counted), bars)


def _level(cue: Shown, limit: float) -> float:
    """Its speed, in limits. Text without any time on screen is as fast as can be."""
    return cue.speed / limit if cue.speed else _TOP * cue.is_too_fast
