"""Reports as JSON."""

import json
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from subfit.errors import SubfitError
from subfit.report.model import Failure, Report
from subfit.report.records import build
from subfit.subtitles.counting import COUNTINGS

FORMAT_VERSION = 1
_MAX_BYTES = 500_000_000


def to_json(reports: Sequence[Report], failures: Sequence[Failure]) -> bytes:
    return encode(content(reports, failures), indent=1)


def content(reports: Sequence[Report], failures: Sequence[Failure]) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "files": [_file(report) for report in reports],
        "failures": [{**vars(failure), "error": str(failure.error)} for failure in failures],
    }


def encode(fields: dict[str, Any], indent: int | None) -> bytes:
    text = json.dumps(fields, ensure_ascii=False, indent=indent, default=_plain)
    return f"{text}\n".encode(errors="backslashreplace")  # a file name need not be valid Unicode


def read(path: Path) -> bytes:
    try:
        if not path.is_file() or path.stat().st_size > _MAX_BYTES:
            raise SubfitError(f"{path} is not a file of up to {_MAX_BYTES // 10**6} MB; check the path.")
        return path.read_bytes()
    except OSError as error:
        raise SubfitError(f"Cannot read {path}: {error.strerror}; check the path.") from None


def parse(data: bytes, path: Path) -> dict[str, Any]:
    with reading(path):
        fields = json.loads(data)
        if fields["format_version"] > FORMAT_VERSION:
            raise SubfitError(f"{path} was written by a later subfit; upgrade subfit.")
    return fields


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Goes around the taking apart of a file's content."""
    try:
        yield
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise SubfitError(f"{path} is damaged, or is not subfit's; open another file.") from None


def reports_in(fields: dict[str, Any]) -> list[Report]:
    return [_report(each) for each in fields["files"]]


def check_positions(positions: Iterable[int], among: Sized) -> None:
    if not all(0 <= position < len(among) for position in positions):
        raise ValueError("a position is out of range")


def _report(fields: dict[str, Any]) -> Report:
    """The first reports lack the fields about profiles and retiming."""
    signature = {"profile": None, "assumed_fps": None, "source_limits": fields["signature"]["limits"]}
    completed = {
        "skipped": False,
        "signature": signature | fields["signature"],
        "cues": [
            {"source_number": cue["number"], "source_end_ms": cue["end_ms"], **cue} for cue in fields["cues"]
        ],
        "sentences": [
            {**sentence, "cues": [number - 1 for number in sentence["cues"]]}
            for sentence in fields["sentences"]
        ],
    }
    report = build(Report, fields | completed)
    for sentence in report.sentences:
        check_positions((min(sentence.cues), max(sentence.cues)), report.cues)
    if not report.cues or report.signature.limits.counting not in COUNTINGS:
        raise ValueError("there is nothing to count")
    return report


def _file(report: Report) -> dict[str, Any]:
    fields = asdict(report)
    del fields["skipped"]  # a run that writes a report skips nothing
    for sentence in fields["sentences"]:
        sentence["cues"] = [position + 1 for position in sentence["cues"]]  # as in each cue's `number`
    if options := fields["signature"]["options"]:
        del options["model"], options["adapter"]  # `models` names them, without their paths
    return {"fits": report.fits, **fields}


def _plain(value: Any) -> Any:
    """Paths, and the numpy scalars that models return."""
    return str(value) if isinstance(value, Path) else value.item()
