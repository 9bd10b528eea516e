"""Shows a job as it runs, sums it up and sets the exit code."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path

import typer

from subfit.cli import summary, terminal
from subfit.cli.progress import TerminalProgress
from subfit.jobs import batch
from subfit.jobs.job import Job
from subfit.jobs.paths import uses_standard_output
from subfit.jobs.streams import name_of
from subfit.progress import SILENT
from subfit.report.model import Failure


def watch(files: Sequence[Path], job: Job, strict: bool, quiet: bool) -> None:
    with redirect_stdout(sys.stderr) if uses_standard_output(files, job) else nullcontext():
        _watch(files, job, strict, quiet)


def _watch(files: Sequence[Path], job: Job, strict: bool, quiet: bool) -> None:
    reports, failures = [], 0
    with nullcontext(SILENT) if quiet else TerminalProgress() as progress:
        for outcome in batch.run(files, job, progress):
            if isinstance(outcome, Failure):
                terminal.fail(outcome.error, name_of(outcome.input))
                failures += 1
                continue
            reports.append(outcome)
            for note in outcome.notes:
                terminal.warn(f"{name_of(outcome.input)}: {note}")
            if not quiet:
                summary.show_outcome(outcome)
    total = len(reports) + failures
    if reports and not quiet:
        summary.show_summary(reports, total > 1, job.report)
    if failures and total > 1:
        terminal.warn(f"{failures} of {total} files failed; see the errors above.")
    if failures:
        raise typer.Exit(2)
    if strict and not all(report.fits for report in reports):
        raise typer.Exit(1)
