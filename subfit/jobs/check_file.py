"""Measures one file against the limits."""

from importlib.metadata import version
from pathlib import Path

from subfit.jobs import languages
from subfit.jobs.job import Job
from subfit.jobs.streams import read_input
from subfit.progress import Progress
from subfit.report import measure
from subfit.report.model import Report, Signature
from subfit.subtitles.document import Document
from subfit.text.rolling import unroll
from subfit.text.rules import verdicts


def check_file(path: Path, job: Job, progress: Progress) -> Report:
    document = read_input(path, job.encoding)
    lang = languages.for_checking(path, document, job, progress)
    signature = signature_of(job, lang, lang)
    found = verdicts(document.cues, signature.limits)
    return Report(
        input=path,
        output=None,
        skipped=False,
        signature=signature,
        notes=notes_on(document, job),
        before=measure.totals(document, found, signature.limits, lang),
        after=None,
        cues=measure.cue_reports(document, document, found, signature.limits),
        sentences=(),
    )


def signature_of(job: Job, source_lang: str | None, target_lang: str | None) -> Signature:
    """The job's signature, before any model has run."""
    limits = job.style.binding(target_lang)
    return Signature(
        version=version("subfit"),
        command=job.command,
        source_lang=source_lang,
        target_lang=target_lang,
        limits=limits,
        options=None if job.command == "check" else job.options,
        models={},
        counting=limits.counter.description,
        profile=job.style.name,
        source_limits=job.style.limits(target_lang if job.source else source_lang),
        assumed_fps=job.style.assumed_fps(target_lang),
    )


def notes_on(document: Document, job: Job) -> tuple[str, ...]:
    if unroll(document.cues) is None:
        return document.notes
    kept = " --retime leaves their times alone." if job.style.retime else ""
    return (
        *document.notes,
        f"These are rolling captions. Only a cue's new lines count towards its speed.{kept}",
    )
