"""Reports as one page that needs nothing else."""

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from subfit.report import figures, names
from subfit.report.changes import changes, printable, speed_unit
from subfit.report.chart import Chart, chart
from subfit.report.model import Failure, Report
from subfit.report.passages import Passage, sections
from subfit.subtitles.ttml_clock import clock_time
from subfit.text import language

_RIGHT_TO_LEFT = frozenset(["ar", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"])
_QUOTED = re.compile(r'((?<=“)[^“”]*(?=”)|(?<=[ (]")[^"]*(?="))')


@dataclass(frozen=True)
class _File:
    title: str
    report: Report
    changed: int
    shortened: int
    chart: Chart
    sections: dict[str, list[Passage]]


def to_html(reports: Sequence[Report], failures: Sequence[Failure]) -> bytes:
    shown = [_file(title, report) for title, report in zip(names.titles(reports), reports, strict=True)]
    return f"{printable(_template().render(files=shown, failures=failures))}\n".encode()


def _file(title: str, report: Report) -> _File:
    found = changes(report)
    return _File(
        title=title,
        report=report,
        changed=sum(bool(change.actions) for change in found),
        shortened=sum("shortened" in change.actions for change in found),
        chart=chart(report, found),
        sections=sections(report, found),
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("subfit.report", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style = (files("subfit.report") / "page" / "style.css").read_text(encoding="utf-8")
    environment.globals |= {
        "style": style,
        "style_hash": base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        "figures": figures,
        "names": names,
    }
    environment.filters |= {
        "clock": clock_time,
        "direction": lambda lang: "rtl" if lang in _RIGHT_TO_LEFT else "auto",
        "language": language.name,
        "last_name": lambda path: PurePath(path).name,
        "split_at_quotes": _QUOTED.split,
        "thousands": "{:,}".format,
        "unit": speed_unit,
    }
    return environment.get_template("report.html")
