"""Settles a file's languages, and says how."""

from dataclasses import replace
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs.job import Job
from subfit.jobs.paths import named_language
from subfit.jobs.streams import name_of
from subfit.progress import Progress
from subfit.subtitles.document import Document, read
from subfit.text import language


def by_target(job: Job) -> list[Job]:
    """The job for each language that it translates into, with bare codes."""
    job = replace(job, source_lang=None if job.source_lang is None else language.parse(job.source_lang))
    targets = dict.fromkeys(map(language.parse_target, job.target_langs))
    if job.source and len(targets) > 1:
        raise SubfitError("A draft has one language; give --to one.")
    return [replace(job, target_langs=(target,)) for target in targets] or [job]


def by_source(inputs: list[Path], job: Job) -> list[Path]:
    """Files of one language together, since each pair of languages has its own model to load."""
    if job.command != "translate" or job.source_lang or len(inputs) == 1:
        return inputs
    groups: dict[str | None, list[Path]] = {}
    for path in inputs:
        try:
            lang = _source(path, read(path, job.encoding), job)[0] if path.is_file() else None
        except (SubfitError, OSError):  # reported when its turn comes
            lang = None
        groups.setdefault(lang, []).append(path)
    return [path for group in groups.values() for path in group]


def for_checking(path: Path, document: Document, job: Job, progress: Progress) -> str | None:
    """Only the readability figures need the language, so a check can do without."""
    lang, described = _source(path, document, job)
    progress.say(f"Checking {name_of(path)}, in {described}.")
    return lang


def for_fitting(path: Path, document: Document, job: Job, progress: Progress) -> tuple[str, str]:
    """The languages of the input and of the output."""
    source, described = _source(path, document, job)
    if source is None:
        raise SubfitError(f"Cannot tell which language {name_of(path)} is in; name it with {_option(job)}.")
    if job.command == "compress":
        progress.say(f"Compressing {name_of(path)}, in {described}.")
        return source, source
    if source in job.target_langs:
        raise SubfitError(
            f"{name_of(path)} is already in {described}; use subfit compress, or correct --from or --to."
        )
    target, why = (job.target_langs[0], "") if job.target_langs else language.default_target(source)
    aside = f" ({why}; --to changes it)" if why else ""
    progress.say(f"Translating {name_of(path)} from {described} to {language.name(target)}{aside}.")
    return source, target


def _source(path: Path, document: Document, job: Job) -> tuple[str | None, str]:
    return of_file(path, document, job.source_lang, _option(job))


def of_file(path: Path, document: Document, given: str | None, option: str) -> tuple[str | None, str]:
    """The language, and words for it. `option` is how the user can give it."""
    if given:
        return given, language.name(given)
    found = language.detect(document.running_text, hint=named_language(path))
    if found is None:
        return None, "an unknown language"
    how = "detected" if found.certain else f"a guess from little text; {option} changes it"
    return found.code, f"{language.name(found.code)} ({how})"


def _option(job: Job) -> str:
    return "--from" if job.command == "translate" else "--lang"
