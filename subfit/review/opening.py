"""From a path to its review."""

import os
from dataclasses import replace
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs import ledger
from subfit.jobs.review_file import SUFFIX, Review, ReviewFile, Work, beside
from subfit.report import json_file
from subfit.report.model import Report
from subfit.review.output import read_output
from subfit.review.session import Session
from subfit.subtitles.rewrite import rewrite

_READ_ONLY = "This folder is read-only. To edit, first use Save As to put the subtitles elsewhere."
_CHECKED = "A check changes nothing. To edit these subtitles here, compress them."


def is_report(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def has_review(path: Path) -> bool:
    """Whether it is a review file, or an output that has one."""
    return not path.is_dir() and (path.suffix == SUFFIX or os.path.lexists(beside(path)))


def open_review(path: Path) -> Session:
    """`path` is a review file, or the output beside it."""
    file = ReviewFile((path.with_suffix("") if path.suffix == SUFFIX else path).absolute())
    review = file.read()
    if review is None:
        raise SubfitError(f"There is no {file.path}; check the path.")
    return _session(review, file)


def reports_in(path: Path) -> list[Report]:
    """Those of a JSON report, with the paths at which their files are now."""
    fields = json_file.parse(json_file.read(path), path)
    with json_file.reading(path):
        reports = json_file.reports_in(fields)
        json_file.check_positions([0], reports)
    return [
        replace(each, input=_found(each.input, path), output=each.output and _found(each.output, path))
        for each in reports
    ]


def open_report(report: Report) -> Session:
    """Work that was begun on its output comes first."""
    if report.output is None:
        return Session(Review(report, Work()), None, _CHECKED)
    if has_review(report.output):
        return open_review(report.output)
    try:
        work = _first_work(report, report.output)
    except SubfitError as error:
        return Session(Review(report, Work()), None, f"This report can only be read. {error}")
    return _session(Review(report, work), ReviewFile(report.output.absolute()))


def _session(review: Review, file: ReviewFile) -> Session:
    session = Session(review, file, "" if os.access(file.path.parent, os.W_OK) else _READ_ONLY)
    session.refresh()
    return session


def _first_work(report: Report, output: Path) -> Work:
    """The subtitles as the run wrote them, so that later edits show as differences."""
    if not output.is_file():
        raise SubfitError(f"Its subtitles, {output.name}, were not found; put them beside it.")
    record, texts = ledger.recall(output), [cue.text for cue in report.cues]
    document = read_output(output, record.encoding if record else "utf-8")
    is_unedited = ledger.unedited(output) is not None
    if len(document.cues) != len(texts) or (is_unedited and [cue.text for cue in document.cues] != texts):
        raise SubfitError(f"{output.name} has changed too much since; run the job again.")
    written = rewrite(document, texts, document.format).document
    return Work(edited_elsewhere=not is_unedited).with_saved(written.data, written.decoded.encoding)


def _found(path: Path, report: Path) -> Path:
    """A report gives paths as they were typed, in a folder that it does not name."""
    places = (report.parent / path, report.parent / path.name, path)
    return next((place for place in places if os.path.lexists(place)), places[0]).absolute()
