"""Settles a file's languages, and says how."""

from dataclasses import replace
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs.job import Job
from subfit.jobs.paths import named_language
from subfit.progress import Progress
from subfit.subtitles.document import Document
from subfit.text import language


def with_bare_codes(job: Job) -> Job:
    return replace(
        job,
        source_lang=None if job.source_lang is None else language.parse(job.source_lang),
        target_lang=None if job.target_lang is None else language.parse_target(job.target_lang),
    )


def for_checking(path: Path, document: Document, job: Job, progress: Progress) -> str | None:
    """Only the readability figures need the language, so a check can do without."""
    lang, described = _source(path, document, job)
    progress.say(f"Checking {path}, in {described}.")
    return lang


def for_fitting(path: Path, document: Document, job: Job, progress: Progress) -> tuple[str, str]:
    """The languages of the input and of the output."""
    source, described = _source(path, document, job)
    if source is None:
        raise SubfitError(f"Cannot tell which language {path} is in; name it with {_option(job)}.")
    if job.command == "compress":
        progress.say(f"Compressing {path}, in {described}.")
        return source, source
    if job.target_lang == source:
        raise SubfitError(
            f"{path} is already in {described}; use subfit compress, or correct --from or --to."
        )
    target, why = (job.target_lang, "") if job.target_lang else language.default_target(source)
    aside = f" ({why}; --to changes it)" if why else ""
    progress.say(f"Translating {path} from {described} to {language.name(target)}{aside}.")
    return source, target


def _source(path: Path, document: Document, job: Job) -> tuple[str | None, str]:
    if job.source_lang:
        return job.source_lang, language.name(job.source_lang)
    found = language.detect(document.running_text, hint=named_language(path))
    if found is None:
        return None, "an unknown language"
    how = "detected" if found.certain else f"a guess from little text; {_option(job)} changes it"
    return found.code, f"{language.name(found.code)} ({how})"


def _option(job: Job) -> str:
    return "--from" if job.command == "translate" else "--lang"
