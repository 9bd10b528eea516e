"""Reading speed over the programme, as shapes for the page to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from subfit.report.changes import Change, Shown, speed_unit
from subfit.report.model import Report
from subfit.subtitles.limits import Limits
from subfit.subtitles.ttml_clock import clock_time

WIDTH, HEIGHT = 800, 84  # of the plot, in SVG units
_MAX_BAR_WIDTH = 44
_LEAST_EXCESS = 1.5  # enough to be seen
_TOP = 2  # the plot's height, in limits
_TIMES = 5


@dataclass(frozen=True)
class Bar:
    x: float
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
    bar_width: float
    width: int = WIDTH
    height: int = HEIGHT
    limit_height: float = HEIGHT / _TOP


def chart(report: Report, changes: Sequence[Change]) -> Chart:
    """Cues stand side by side in running order, each in the same place before and after."""
    signature, step = report.signature, WIDTH / len(changes)
    before = [change.before for change in changes]
    originals = [change.before for change in changes if change.part <= 1]
    strips = [_strip("Before" if report.after else "", before, originals, signature.source_limits)]
    if report.after:
        after = [change.after for change in changes]
        strips.append(_strip("After", after, after, signature.limits))
    marked = sorted({len(changes) * mark // _TIMES for mark in range(_TIMES)})
    times = [(round(at * step, 1), clock_time(changes[at].cue.start_ms)[:-4]) for at in marked]
    gap = step / 5 if step > 3 else 0  # a finer one would only pale the bars
    return Chart(strips, times, round(min(step - gap, _MAX_BAR_WIDTH), 3))


def _strip(name: str, drawn: list[Shown], counted: list[Shown], limits: Limits) -> Strip:
    limit = limits.wpm or limits.cps or 1
    bars = [_bar(WIDTH * at / len(drawn), cue, limit) for at, cue in enumerate(drawn)]
    return Strip(name, limit, speed_unit(limits), sum(cue.is_too_fast for cue in counted), bars)


def _bar(x: float, cue: Shown, limit: float) -> Bar:
    """Text without any time on screen is as fast as can be."""
    level = min(cue.speed / limit if cue.speed else _TOP * cue.is_too_fast, _TOP) * HEIGHT / _TOP
    height = min(level, HEIGHT / _TOP)
    excess = max(level - height, _LEAST_EXCESS) if cue.is_too_fast else 0
    return Bar(round(x, 2), round(height, 1), round(excess, 1))
