"""Measures one file against the limits."""

from importlib.metadata import version
from pathlib import Path

from subfit.jobs import languages
from subfit.jobs.job import Job
from subfit.progress import Progress
from subfit.report import measure
from subfit.report.model import Report, Signature
from subfit.subtitles.document import Document, read
from subfit.text.rolling import unroll


def check_file(path: Path, job: Job, progress: Progress) -> Report:
    document = read(path, job.encoding)
    lang = languages.for_checking(path, document, job, progress)
    return Report(
        input=path,
        output=None,
        skipped=False,
        signature=signature_of(job, lang, lang),
        notes=notes_on(document),
        before=measure.totals(document, job.limits, lang),
        after=None,
        cues=measure.cue_reports(document, document, job.limits),
        sentences=(),
    )


def signature_of(job: Job, source_lang: str | None, target_lang: str | None) -> Signature:
    """The job's signature, before any model has run."""
    options = None if job.command == "check" else job.options
    return Signature(version("subfit"), job.command, source_lang, target_lang, job.limits, options, {})


def notes_on(document: Document) -> tuple[str, ...]:
    if unroll(document.cues) is None:
        return document.notes
    return *document.notes, "These are rolling captions. Their repeated lines count towards each cue's speed."
