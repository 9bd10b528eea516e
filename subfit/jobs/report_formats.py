"""Which kind of report a file's name asks for."""

from collections.abc import Callable, Sequence
from pathlib import Path

from subfit.errors import SubfitError
from subfit.report.csv_file import to_csv
from subfit.report.json_file import to_json
from subfit.report.model import Failure, Report

Renderer = Callable[[Sequence[Report], Sequence[Failure]], bytes]


def _to_html(reports: Sequence[Report], failures: Sequence[Failure]) -> bytes:
    from subfit.report.html_file import to_html  # its template engine is slow to load

    return to_html(reports, failures)


_RENDERERS: dict[str, Renderer] = {".json": to_json, ".html": _to_html, ".csv": to_csv}


def renderer(path: Path) -> Renderer:
    if path.suffix.lower() not in _RENDERERS:
        raise SubfitError(f"Cannot write the report {path}; end its name in .json, .html or .csv.")
    return _RENDERERS[path.suffix.lower()]
