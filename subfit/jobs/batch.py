"""Runs a job on each of its files."""

import os
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs import languages, ledger, paths, report_formats, review_file, source_and_draft
from subfit.jobs.check_file import check_file
from subfit.jobs.fit_file import fit_file
from subfit.jobs.glossary_file import read_glossary
from subfit.jobs.guard import Guard
from subfit.jobs.job import Job
from subfit.jobs.streams import STANDARD
from subfit.progress import Progress
from subfit.report.model import Failure, Report


def run(given: Sequence[Path], job: Job, progress: Progress) -> Iterator[Report | Failure]:
    """Each outcome as soon as it is known, language by language. The report is written after the last."""
    jobs = languages.by_target(job)
    if job.source:
        source_and_draft.check_paths(job.source, *given)
    inputs = _inputs(given, job, progress)
    paths.check_destinations(job, inputs, len(jobs))
    if job.glossary and read_glossary(job.glossary).is_for_one_language and len(jobs) > 1:
        raise SubfitError(
            f"Name each column's language in the first row of {job.glossary}, such as en,de,fr."
        )
    guard = Guard([*inputs, job.source] if job.source else inputs, job.force)
    if job.report:
        guard.claim(job.report)
    tasks = list(product(jobs, languages.by_source(inputs, job)))
    reports, failures = [], []
    for done, (own_job, path) in enumerate(tasks):
        progress.update("Files", done, len(tasks))
        outcome = _attempt(path, own_job, guard, progress)
        if isinstance(outcome, Failure):
            failures.append(outcome)
        else:
            reports.append(outcome)
        yield outcome
    progress.update("Files", len(tasks), len(tasks))
    if job.report and reports:
        data = report_formats.renderer(job.report)(reports, failures)
        guard.write(job.report, data, ledger.Record(ledger.digest(data)), progress)


def _attempt(path: Path, job: Job, guard: Guard, progress: Progress) -> Report | Failure:
    try:
        return (
            check_file(path, job, progress)
            if job.command == "check"
            else fit_file(path, job, guard, progress)
        )
    except Exception as error:  # whatever one file does, the rest still run
        return Failure(path, error, next(iter(job.target_langs), None))


def _inputs(given: Sequence[Path], job: Job, progress: Progress) -> list[Path]:
    """The files to work on. Outputs are not fitted again, but they are what a check is for."""
    folders = dict.fromkeys(path for path in given if path != STANDARD and path.is_dir())
    named = [path for path in given if path not in folders]
    listed = [member for folder in folders for member in paths.subtitles_in(folder)]
    files = list({path.absolute(): path for path in named + listed}.values())
    own = set() if job.command == "check" else _own_outputs(named, listed, job)
    inputs = [path for path in files if path not in own]
    if not inputs:
        besides = " besides subfit's own outputs" if own else ""
        raise SubfitError(
            f"{given[0]} holds no {paths.listed_suffixes()} files{besides}; name the files or their folder."
        )
    if own:
        progress.say(f"Leaving out subfit's own outputs: {len(files) - len(inputs)} of {len(files)} files.")
    return inputs


def _own_outputs(named: Sequence[Path], listed: Sequence[Path], job: Job) -> set[Path]:
    """All those in a folder; of named files, only those that `*.srt` brings in beside their input."""
    origins = {ledger.origin(job.command, path) for path in named}
    beside_input = {path for path in named if (record := ledger.recall(path)) and record.origin in origins}
    return beside_input | {path for path in listed if path not in named and _is_output(path)}


def _is_output(path: Path) -> bool:
    """A review file tells so on any machine, and after its folder was moved."""
    return bool(ledger.recall(path)) or os.path.lexists(review_file.beside(path))
