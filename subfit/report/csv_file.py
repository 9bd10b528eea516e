"""Reports as a change log for spreadsheets."""

import codecs
import csv
import io
import math
from collections.abc import Iterator, Sequence

from subfit.report import names
from subfit.report.changes import Change, changes, printable, speed_unit
from subfit.report.model import Failure, Report
from subfit.subtitles.ttml_clock import clock_time

Row = dict[str, str | float | None]

_COLUMNS = (
    "File",
    "Cue",
    "Start",
    "End",
    "Change",
    "Priority",
    "Before",
    "After",
    "Flags",
    "Unshortened",
    "Speed before",
    "Speed after",
    "Characters",
    "Room",
    "End before",
)
# A zero-width space. What starts with it is no formula, date, number or truth value in any language.
_AS_TEXT = "\u200b"


def to_csv(reports: Sequence[Report], failures: Sequence[Failure]) -> bytes:
    """UTF-16 with tabs: the one form in which Excel's locale decides neither the encoding nor the columns."""
    rows: list[Row] = [
        {"File": names.failed_name(failure), "Change": "failed", "Flags": names.cause(failure)}
        for failure in failures
    ]
    for title, report in zip(names.titles(reports), reports, strict=True):
        rows += ({"File": title, **row} for row in _rows(report))
    text = io.StringIO()
    writer = csv.writer(text, csv.excel_tab, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows([_cell(row.get(column)) for column in _COLUMNS] for row in rows)
    return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")


def _rows(report: Report) -> Iterator[Row]:
    for note in report.notes:
        yield {"Change": "note", "Flags": note}
    priorities = {cue.number: priority for priority, cue in enumerate(report.flagged, 1)}
    for change in changes(report):
        if change.actions or change.cue.flags:
            yield {"Priority": priorities.get(change.cue.number), **_cue_row(change, report)}


def _cue_row(change: Change, report: Report) -> Row:
    cue, before, after, signature = change.cue, change.before, change.after, report.signature
    row: Row = {
        "Cue": change.number,
        "Start": clock_time(cue.start_ms),
        "End": clock_time(cue.end_ms),
        "Change": ", ".join(change.actions) or "none",
        "Before": before.text,
        "Flags": " ".join(flag.reason for flag in cue.flags),
        "Unshortened": " ".join(sentence.full for sentence in change.shortened),
        "Speed before": before.speed and f"{before.speed} {speed_unit(signature.source_limits)}",
        "Characters": math.ceil(cue.chars),
        "Room": cue.budget_chars,
        "End before": clock_time(cue.source_end_ms) if change.is_retimed else None,
    }
    if report.after:
        row["After"] = after.text
        row["Speed after"] = after.speed and f"{after.speed} {speed_unit(signature.limits)}"
    return row


def _cell(value: str | float | None) -> str | int:
    """Only whole numbers stay numbers: 17.5 would be a day in May in Germany."""
    if isinstance(value, int):
        return value
    return _AS_TEXT + printable(str(value)).replace("\n", " / ").replace("\t", " ") if value else ""
