"""Which files a job reads, and what its outputs are called."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from subfit.errors import SubfitError
from subfit.jobs.job import Job
from subfit.subtitles.document import FORMATS, Document
from subfit.text import language


def subtitles_in(folder: Path) -> list[Path]:
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        raise SubfitError(f"Cannot read {folder}: {error.strerror}; check the path.") from None
    return [
        path
        for path in children
        if path.suffix.lower() in FORMATS and not path.name.startswith(".") and not path.is_dir()
    ]


def named_language(path: Path) -> str | None:
    """The language in a name such as film.en.srt."""
    return language.lookup(Path(path.stem).suffix.removeprefix("."))


def output_path(path: Path, job: Job, source_lang: str, target_lang: str) -> Path:
    if job.output and not job.output.is_dir():
        return job.output
    if job.command == "compress":
        name = f"{path.stem}.fit"
    else:
        stem = Path(path.stem).stem if named_language(path) == source_lang else path.stem
        name = f"{stem}.{target_lang}"
    return (job.output or path.parent) / f"{name}{path.suffix}"


def output_format(path: Path, output: Path, document: Document) -> ModuleType:
    suffix = output.suffix.lower()
    if suffix in ("", path.suffix.lower()):
        return document.format
    if suffix not in FORMATS:
        raise SubfitError(f"Cannot write {suffix} files; end the output's name in .srt or .vtt.")
    return FORMATS[suffix]


def check_destinations(job: Job, inputs: Sequence[Path]) -> None:
    if job.report and job.report.suffix.lower() != ".json":
        raise SubfitError(
            f"Cannot write the report {job.report}; reports are JSON, so end its name in .json."
        )
    if job.output == Path("-"):
        raise SubfitError("Subtitles cannot go to standard output; give -o a file or a folder.")
    if job.output and len(inputs) > 1 and not job.output.is_dir():
        raise SubfitError(
            f"With several files -o must be a folder, and {job.output} is none; create it first."
        )
