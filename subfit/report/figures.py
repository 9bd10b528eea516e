"""A file's totals as the rows of a table."""

import math
from typing import get_args

from subfit.report.model import Report, Totals
from subfit.subtitles.limits import Limit, Limits


def rows(report: Report) -> dict[str, list[str]]:
    """Each figure's name, with its value before and, unless this is a check, after."""
    columns = [(report.before, report.signature.source_limits)]
    if report.after:
        columns.append((report.after, report.signature.limits))
    groups = [[_within(limit, *column) for column in columns] for limit in get_args(Limit)]
    groups.append([_decimals(totals) for totals, _ in columns])
    return {
        name: [column.get(name, "-") for column in group]
        for group in groups
        for figures in group
        for name in figures
    }


def percent(count: int, total: int) -> str:
    return f"{100 * count // total}%"  # rounded down: 100% means all


def share(count: int, total: int) -> str:
    return f"{count:,} of {total:,} ({percent(count, total)})"


def _within(limit: Limit, totals: Totals, limits: Limits) -> dict[str, str]:
    if limit not in totals.within:
        return {}
    names: dict[Limit, str] = {
        "cps": f"within {limits.cps or 0:g} cps",
        "wpm": f"within {limits.wpm or 0:g} words a minute",
        "line-length": f"within {limits.line_length} characters a line",
        "max-lines": f"within {limits.max_lines} line{'s' * (limits.max_lines != 1)}",
        "min-duration": f"of {limits.min_duration_ms} ms or more",
        "max-duration": f"of {limits.max_duration_ms} ms or less",
        "gap": f"with a gap of {limits.min_gap_ms} ms{' or none' * limits.cues_may_touch}",
        "dash": "without a wrong dash",
    }
    return {f"Cues {names[limit]}": share(totals.within[limit], totals.cues)}


def _decimals(totals: Totals) -> dict[str, str]:
    values = {
        "Mean cps": totals.mean_cps,
        "Worst cps": totals.worst_cps and math.ceil(totals.worst_cps * 10) / 10,  # upwards, as in flags
        "Flesch Reading Ease": totals.flesch,
        "Dale-Chall": totals.dale_chall,
    }
    return {name: f"{value:.1f}" for name, value in values.items() if value is not None}
