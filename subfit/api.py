"""What the commands do, for Python programs. Each function raises `SubfitError` where its command exits 2."""

from os import PathLike
from pathlib import Path

from subfit.errors import SubfitError
from subfit.fitting.options import Options, Unit
from subfit.jobs import batch
from subfit.jobs.job import Job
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
    encoding: str | None = None,
    model: str | None = None,
    beam: int = Options.beam,
    device: str = Options.device,
    restricted: Unit | None = None,
    output: StrPath | None = None,
    report: StrPath | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Report:
    """Translate a subtitle file so that its cues fit the limits, and write the result."""
    limits, options = Limits(cps, line_length, max_lines), Options(model, beam, device, restricted)
    job = Job(
        "translate",
        limits,
        source_lang=source_lang,
        target_lang=target_lang,
        options=options,
        encoding=encoding,
        output=_path(output),
        report=_path(report),
        force=force,
    )
    return _run(Path(path), job, progress)


def compress(
    path: StrPath,
    *,
    lang: str | None = None,
    cps: float = Limits.cps,
    line_length: int | None = None,
    max_lines: int | None = None,
    encoding: str | None = None,
    output: StrPath | None = None,
    report: StrPath | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Report:
    """Shorten the cues that break the limits, in the file's own language, and write the result."""
    limits = Limits(cps, line_length, max_lines)
    job = Job(
        "compress", limits, lang, encoding=encoding, output=_path(output), report=_path(report), force=force
    )
    return _run(Path(path), job, progress)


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
    limits = Limits(cps, line_length, max_lines)
    job = Job("check", limits, lang, encoding=encoding, report=_path(report), force=force)
    return _run(Path(path), job, SILENT)


def _run(path: Path, job: Job, progress: Progress) -> Report:
    if path.is_dir():
        raise SubfitError(f"{path} is a folder; call this once for each file in it.")
    [outcome] = batch.run([path], job, progress)
    if isinstance(outcome, batch.Failure):
        raise outcome.error
    return outcome


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)
