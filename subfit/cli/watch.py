"""Shows a job as it runs, sums it up and sets the exit code."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import typer

from subfit.cli import summary, terminal
from subfit.cli.progress import TerminalProgress
from subfit.jobs import batch
from subfit.jobs.job import Job
from subfit.progress import SILENT


def watch(files: Sequence[Path], job: Job, strict: bool, quiet: bool) -> None:
    reports, failures = [], 0
    with nullcontext(SILENT) if quiet else TerminalProgress() as progress:
        for outcome in batch.run(files, job, progress):
            if isinstance(outcome, batch.Failure):
                terminal.fail(outcome.error, str(outcome.input))
                failures += 1
                continue
            reports.append(outcome)
            for note in outcome.notes:
                terminal.warn(f"{outcome.input}: {note}")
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
