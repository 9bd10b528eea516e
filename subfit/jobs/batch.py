"""Runs a job on each of its files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs import languages, ledger, paths
from subfit.jobs.check_file import check_file
from subfit.jobs.fit_file import fit_file
from subfit.jobs.guard import Guard
from subfit.jobs.job import Job
from subfit.progress import Progress
from subfit.report.json_file import to_json
from subfit.report.model import Report


@dataclass(frozen=True)
class Failure:
    input: Path
    error: Exception


def run(given: Sequence[Path], job: Job, progress: Progress) -> Iterator[Report | Failure]:
    """Each file's outcome as soon as it is known. The job's report is written after the last."""
    job = languages.with_bare_codes(job)
    inputs = _inputs(given, job, progress)
    paths.check_destinations(job, inputs)
    guard = Guard(inputs, job.force)
    if job.report:
        guard.claim(job.report)
    reports, failures = [], {}
    for done, path in enumerate(inputs, 1):
        outcome = _attempt(path, job, guard, progress)
        if isinstance(outcome, Failure):
            failures[path] = str(outcome.error)
        else:
            reports.append(outcome)
        yield outcome
        progress.update("Files", done, len(inputs))
    if job.report and reports:
        data = to_json(reports, failures)
        guard.write(job.report, data, ledger.Record(ledger.digest(data)), progress)


def _attempt(path: Path, job: Job, guard: Guard, progress: Progress) -> Report | Failure:
    try:
        return (
            check_file(path, job, progress)
            if job.command == "check"
            else fit_file(path, job, guard, progress)
        )
    except Exception as error:  # whatever one file does, the rest still run
        return Failure(path, error)


def _inputs(given: Sequence[Path], job: Job, progress: Progress) -> list[Path]:
    """The files to work on. Outputs are not fitted again, but they are what a check is for."""
    named = [path for path in given if not path.is_dir()]
    listed = [member for path in given if path.is_dir() for member in paths.subtitles_in(path)]
    files = list({path.absolute(): path for path in named + listed}.values())
    own = set() if job.command == "check" else _own_outputs(named, listed, job)
    inputs = [path for path in files if path not in own]
    if not inputs:
        besides = " besides subfit's own outputs" if own else ""
        raise SubfitError(f"{given[0]} holds no .srt or .vtt files{besides}; name the files or their folder.")
    if own:
        progress.say(f"Leaving out subfit's own outputs: {len(files) - len(inputs)} of {len(files)} files.")
    return inputs


def _own_outputs(named: Sequence[Path], listed: Sequence[Path], job: Job) -> set[Path]:
    """All those in a folder; of named files, only those that `*.srt` brings in beside their input."""
    origins = {ledger.origin(job.command, path) for path in named}
    beside_input = {path for path in named if (record := ledger.recall(path)) and record.origin in origins}
    return beside_input | {path for path in listed if path not in named and ledger.recall(path)}
