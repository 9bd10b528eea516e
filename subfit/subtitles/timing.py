"""The time between cues, and how much of it a cue may take."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits, shown_lines

# Where no limit is set, a lengthened cue keeps to these.
_USUAL_GAP_MS = 80  # two frames at 25 a second
_USUAL_MAX_DURATION_MS = 7000
_STEPS_PER_SECOND = (25, 100, 24, 24_000 / 1001, 30, 30_000 / 1001, 60, 60_000 / 1001)


@dataclass(frozen=True)
class Grid:
    """The times that a file can hold: ASS counts in hundredths of a second, and TTML may count in frames."""

    per_second: float = 1000

    @classmethod
    def of(cls, cues: Sequence[Cue]) -> "Grid":
        """The frames or hundredths on which all the cues start and end, if they do."""
        times = [time_ms for cue in cues for time_ms in (cue.start_ms, cue.end_ms)]
        grids = map(cls, _STEPS_PER_SECOND)
        return next(
            (grid for grid in grids if all(grid.down(time_ms) == time_ms for time_ms in times)), cls()
        )

    def down(self, time_ms: int) -> int:
        return self._time_ms(math.floor((time_ms + 0.5) * self.per_second / 1000))

    def up(self, time_ms: int) -> int:
        return self._time_ms(math.ceil((time_ms - 0.5) * self.per_second / 1000))

    def _time_ms(self, step: int) -> int:
        return round(step * 1000 / self.per_second)


@dataclass(frozen=True)
class Leeway:
    """Where a cue may end."""

    earliest_ms: int
    latest_ms: int
    clear_ms: int  # between this and `latest_ms`, the gap to the next cue would be too short
    grid: Grid

    def end_for(self, wanted_ms: int) -> int:
        end_ms = self.grid.up(max(wanted_ms, self.earliest_ms))
        return self.latest_ms if end_ms > self.clear_ms else end_ms


def gaps_ms(cues: Sequence[Cue]) -> list[int | None]:
    """From each cue's end to the next start, whatever the file's order; negative where they overlap.

    Cues that start together are meant to be seen together, and a cue without text is in nobody's way.
    """
    starts = [cue.start_ms if shown_lines(cue) else None for cue in cues]
    following = dict(pairwise(sorted({start for start in starts if start is not None})))
    return [
        following[start] - cue.end_ms if start is not None and start in following else None
        for cue, start in zip(cues, starts, strict=True)
    ]


def leeways(cues: Sequence[Cue], limits: Limits) -> list[Leeway]:
    grid = Grid.of(cues)
    return [_leeway(cue, gap_ms, limits, grid) for cue, gap_ms in zip(cues, gaps_ms(cues), strict=True)]


def _leeway(cue: Cue, gap_ms: int | None, limits: Limits, grid: Grid) -> Leeway:
    end_ms = cue.end_ms
    if cue.duration_ms <= 0 or (gap_ms or 0) < 0 or not shown_lines(cue):
        return Leeway(end_ms, end_ms, end_ms, grid)
    longest_ms = cue.start_ms + (limits.max_duration_ms or _USUAL_MAX_DURATION_MS)
    shortest_ms = cue.start_ms + (limits.min_duration_ms or 1)
    latest_ms = clear_ms = max(grid.down(min(end_ms + limits.overhang_ms, longest_ms)), end_ms)
    if gap_ms is not None:
        next_ms = end_ms + gap_ms
        clear_ms = min(grid.down(next_ms - (limits.min_gap_ms or _USUAL_GAP_MS)), clear_ms)
        if limits.cues_may_touch and next_ms <= latest_ms:
            latest_ms = next_ms
        elif limits.min_gap_ms and not limits.cues_may_touch and clear_ms >= shortest_ms:
            latest_ms = clear_ms  # before its present end, if the gap is too short now
        else:
            latest_ms = max(clear_ms, end_ms)
    return Leeway(max(end_ms, shortest_ms), latest_ms, clear_ms, grid)
