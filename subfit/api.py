"""What the commands do, for Python programs. Each function raises `SubfitError` where its command exits 2."""

from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any

from subfit.errors import SubfitError
from subfit.fitting.options import Options, Unit
from subfit.jobs import batch
from subfit.jobs.job import Command, job_from
from subfit.progress import SILENT, Progress
from subfit.report.model import Failure, Report

StrPath = str | PathLike[str]


def translate(
    path: StrPath,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    cps: float | None = None,
    line_length: int | None = None,
    max_lines: int | None = None,
    profile: StrPath | None = None,
    fps: float | None = None,
    retime: bool = False,
    glossary: StrPath | None = None,
    simplify: bool = False,
    encoding: str | None = None,
    model: str | None = None,
    adapter: StrPath | None = None,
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
    cps: float | None = None,
    line_length: int | None = None,
    max_lines: int | None = None,
    profile: StrPath | None = None,
    fps: float | None = None,
    retime: bool = False,
    glossary: StrPath | None = None,
    simplify: bool = False,
    encoding: str | None = None,
    paraphrase: bool = False,
    model: str | None = None,
    adapter: StrPath | None = None,
    beam: int = Options.beam,
    device: str = Options.device,
    output: StrPath | None = None,
    report: StrPath | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Report:
    """Shorten the cues that break the limits, in the file's own language, and write the result."""
    return _run("compress", locals())


def postedit(
    source: StrPath,
    draft: StrPath,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    cps: float | None = None,
    line_length: int | None = None,
    max_lines: int | None = None,
    profile: StrPath | None = None,
    fps: float | None = None,
    retime: bool = False,
    glossary: StrPath | None = None,
    encoding: str | None = None,
    model: str | None = None,
    adapter: StrPath | None = None,
    beam: int = Options.beam,
    device: str = Options.device,
    output: StrPath | None = None,
    report: StrPath | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> Report:
    """Mend the sure faults of a translation, flag the others, fit it to the limits, and write the result."""
    return _run("postedit", locals() | {"path": draft})


def check(
    path: StrPath,
    *,
    lang: str | None = None,
    cps: float | None = None,
    line_length: int | None = None,
    max_lines: int | None = None,
    profile: StrPath | None = None,
    fps: float | None = None,
    encoding: str | None = None,
    report: StrPath | None = None,
    force: bool = False,
) -> Report:
    """Measure a subtitle file against the limits. Needs no model."""
    return _run("check", locals())


def run_batch(command: Command, paths: StrPath | Iterable[StrPath], **options: Any) -> list[Report | Failure]:
    """Run a command on files and folders, with the keywords of its function.

    `target_lang` may be a list. A file that fails gives a `Failure`, and the rest still run.
    """
    functions: dict[str, Callable[..., Report]] = {
        "translate": translate,
        "compress": compress,
        "check": check,
    }
    if command not in functions:
        raise SubfitError(f"{command!r} is not a command for a batch; give one of {', '.join(functions)}.")
    progress = options.pop("progress", SILENT)
    signature(functions[command]).bind(paths, **options)  # refuses an unknown keyword
    given = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
    return list(batch.run(given, job_from(command, options), progress)) if given else []


def _run(command: Command, arguments: Mapping[str, Any]) -> Report:
    path, job = Path(arguments["path"]), job_from(command, arguments)
    if path.is_dir():
        raise SubfitError(f"{path} is a folder; use subfit.run_batch, or call this once for each file in it.")
    if len(job.target_langs) > 1:
        raise SubfitError("This function returns one report; use subfit.run_batch for several languages.")
    [outcome] = batch.run([path], job, arguments.get("progress", SILENT))
    if isinstance(outcome, Failure):
        raise outcome.error
    return outcome
