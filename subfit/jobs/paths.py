"""Which files a job reads, and what its outputs are called."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from subfit.errors import SubfitError
from subfit.jobs import report_formats
from subfit.jobs.job import Job
from subfit.jobs.streams import STANDARD
from subfit.subtitles.document import SUFFIXES, Document
from subfit.text import language


def listed_suffixes() -> str:
    *others, last = SUFFIXES
    return f"{', '.join(others)} or {last}"


def subtitles_in(folder: Path) -> list[Path]:
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        raise SubfitError(f"Cannot read {folder}: {error.strerror}; check the path.") from None
    return [
        path
        for path in children
        if path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and not path.is_dir()
    ]


def named_language(path: Path) -> str | None:
    """The language in a name such as film.en.srt."""
    return language.lookup(Path(path.stem).suffix.removeprefix("."))


def uses_standard_output(given: Sequence[Path], job: Job) -> bool:
    return job.command != "check" and (job.output == STANDARD or (not job.output and STANDARD in given))


def output_path(path: Path, job: Job, source_lang: str, target_lang: str) -> Path:
    if uses_standard_output([path], job):
        return STANDARD
    if job.output and not job.output.is_dir():
        return job.output
    if job.command in ("compress", "postedit"):
        name = f"{path.stem}.fit"
    else:
        stem = Path(path.stem).stem if named_language(path) == source_lang else path.stem
        name = f"{stem}.{target_lang}"
    return (job.output or path.parent) / f"{name}{path.suffix}"


def output_format(path: Path, output: Path, document: Document) -> ModuleType:
    suffix = output.suffix.lower()
    if suffix in ("", path.suffix.lower()):
        return document.format
    if suffix not in SUFFIXES:
        raise SubfitError(f"Cannot write {suffix} files; end the output's name in {listed_suffixes()}.")
    return SUFFIXES[suffix]


def check_destinations(job: Job, inputs: Sequence[Path], languages: int) -> None:
    if job.report:
        report_formats.renderer(job.report)
    if job.command == "check":
        return
    several = len(inputs) * languages > 1
    into_folder = job.output is not None and job.output != STANDARD and job.output.is_dir()
    if STANDARD in inputs and (several or into_folder):
        raise SubfitError("Standard input has no name to give its outputs; make one, with -o FILE or no -o.")
    if several and job.output == STANDARD:
        raise SubfitError("Standard output takes one file in one language; give -o a folder.")
    if several and job.output and not into_folder:
        raise SubfitError(
            f"With several files or languages -o must be a folder, and {job.output} is none; create it first."
        )
