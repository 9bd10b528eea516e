"""Reads the source that goes with a draft, and settles the languages of the two."""

import re
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs import languages
from subfit.jobs.job import Job
from subfit.jobs.paths import named_language
from subfit.jobs.streams import STANDARD, name_of
from subfit.progress import Progress
from subfit.subtitles.document import Document
from subfit.subtitles.markup import visible
from subfit.text import language

_DRAFT_NAME = re.compile(r"(?<![a-z])draft(?![a-z])", re.IGNORECASE)
_SOURCE_NAME = re.compile(r"(?<![a-z])(?:source|original)(?![a-z])", re.IGNORECASE)
_LEAST_SHARED_WORDS = 4  # in a cue; shorter ones are often names
_ORDER = "give the source first and the draft second"


def check_paths(source: Path, draft: Path) -> None:
    if source == draft == STANDARD:
        raise SubfitError("Standard input can be the source or the draft, not both; name the other file.")
    for path in (source, draft):
        if path != STANDARD and path.is_dir():
            raise SubfitError(f"{path} is a folder; give one source file and its draft.")


def languages_of(
    paths: tuple[Path, Path], documents: tuple[Document, Document], job: Job, progress: Progress
) -> tuple[str, str]:
    """The source's and the draft's. All arguments give the source first."""
    names = name_of(paths[0]), name_of(paths[1])
    given = job.source_lang, next(iter(job.target_langs), None)
    seen = [languages.of_file(path, each, None, "")[0] for path, each in zip(paths, documents, strict=True)]
    if (
        seen[0] != seen[1]
        and any(given)
        and all(own in (None, other) for own, other in zip(given, seen[::-1], strict=True))
    ):
        raise SubfitError(
            f"The files seem to be in swapped order, since {names[0]} is in {language.name(seen[0] or '')}"
            f" and {names[1]} in {language.name(seen[1] or '')}; {_ORDER}."
        )
    (source, from_text), (target, to_text) = (
        _language(*each) for each in zip(paths, documents, given, ("--from", "--to"), strict=True)
    )
    if source == target:
        raise SubfitError(
            f"{names[0]} and {names[1]} are both in {language.name(source)}; give a source and its"
            " translation, or name their languages with --from and --to."
        )
    if not any(given) and (sign := _sign_of_swap(paths, documents, target)):
        raise SubfitError(
            f"The files seem to be in swapped order, since {sign}; {_ORDER}, or confirm this order with"
            f" --from {source}."
        )
    progress.say(f"Post-editing {names[1]}, in {to_text}, against {names[0]}, in {from_text}.")
    return source, target


def _language(path: Path, document: Document, given: str | None, option: str) -> tuple[str, str]:
    lang, described = languages.of_file(path, document, given, option)
    if lang is None:
        raise SubfitError(f"Cannot tell which language {name_of(path)} is in; name it with {option}.")
    return lang, described


def _sign_of_swap(paths: tuple[Path, Path], documents: tuple[Document, Document], lang: str) -> str | None:
    """`lang` is that of the second file. Two sound files with neutral names give no sign."""
    first, second = (path.stem for path in paths)
    if named_language(paths[0]) and Path(first).stem == second:
        return f"{paths[0].name} is named like a translation of {paths[1].name}"
    says_draft = _DRAFT_NAME.search(first) and not _DRAFT_NAME.search(second)
    if says_draft or (_SOURCE_NAME.search(second) and not _SOURCE_NAME.search(first)):
        return "their names say so"
    lines = [{" ".join(visible(cue).split()) for cue in document.cues} for document in documents]
    shared = sorted(line for line in lines[0] & lines[1] if len(line.split()) >= _LEAST_SHARED_WORDS)
    if shared and language.detect(" ".join(shared)) == language.Detection(lang, certain=True):
        return f"{name_of(paths[0])} has untranslated {language.name(lang)} lines of {name_of(paths[1])}"
    return None
