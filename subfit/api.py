"""What the commands do, for Python programs. Each function raises `SubfitError` where its command exits 2."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from subfit.errors import SubfitError
from subfit.fitting.options import Options, Unit
from subfit.jobs import batch
from subfit.jobs.job import Command, job_from
from subfit.progress import SILENT, Progress
from subfit.report.model import Report
from subfit.subtitles.limits import Limits

StrPath = str | PathLike[str]


def translate(
    path: StrPath,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    cps: float = Limits.cps,
    line_length: int | None = None,
    max_lines: int | None = None,
    glossary: StrPath | None = None,
    encoding: str | None = None,
    model: str | None = None,
    adapter: str | None = None,
    beam: int = Options.beam,
    device: str = Options.device,
    restricted: Unit | None = None,
    output: StrPath | None = None,
    report: StrPath | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Report:
    """Translate a subtitle file so that its cues fit the limits, and write the result."""
    return _run("translate", locals())


def compress(
    path: StrPath,
    *,
    lang: str | None = None,
    cps: float = Limits.cps,
    line_length: int | None = None,
    max_lines: int | None = None,
    glossary: StrPath | None = None,
    encoding: str | None = None,
    paraphrase: bool = False,
    model: str | None = None,
    adapter: str | None = None,
    beam: int = Options.beam,
    device: str = Options.device,
    output: StrPath | None = None,
    report: StrPath | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Report:
    """Shorten the cues that break the limits, in the file's own language, and write the result."""
    return _run("compress", locals())


def check(
    path: StrPath,
    *,
    lang: str | None = None,
    cps: float = Limits.cps,
    line_length: int | None = None,
    max_lines: int | None = None,
    encoding: str | None = None,
    report: StrPath | None = None,
    force: bool = False,
) -> Report:
    """Measure a subtitle file against the limits. Needs no model."""
    return _run("check", locals())


def _run(command: Command, arguments: Mapping[str, Any]) -> Report:
    path = Path(arguments["path"])
    if path.is_dir():
        raise SubfitError(f"{path} is a folder; call this once for each file in it.")
    [outcome] = batch.run([path], job_from(command, arguments), arguments.get("progress", SILENT))
    if isinstance(outcome, batch.Failure):
        raise outcome.error
    return outcome
