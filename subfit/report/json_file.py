"""Reports as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from subfit.report.model import Failure, Report

FORMAT_VERSION = 1


def to_json(reports: Sequence[Report], failures: Sequence[Failure]) -> bytes:
    content = {
        "format_version": FORMAT_VERSION,
        "files": [_file(report) for report in reports],
        "failures": [{**vars(failure), "error": str(failure.error)} for failure in failures],
    }
    text = json.dumps(content, ensure_ascii=False, indent=1, default=_plain)
    return f"{text}\n".encode(errors="backslashreplace")  # a file name need not be valid Unicode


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
