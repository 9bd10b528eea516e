"""What a run does about the review file beside its output."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from subfit.errors import SubfitError
from subfit.jobs.carry_over import CarryOver
from subfit.jobs.guard import Occupied
from subfit.jobs.job import Job
from subfit.jobs.review_file import Review, ReviewFile, Work
from subfit.jobs.streams import STANDARD
from subfit.report.model import Report
from subfit.subtitles.document import Document


class Rerun:
    """Reads the review file before the long work, and refuses a run that would lose what it holds."""

    def __init__(self, source: Path, output: Path, target_lang: str, job: Job) -> None:
        self._file = None if output == STANDARD else ReviewFile(output)
        self._job = job
        self._sets_aside = False
        self._earlier = self._read(self._file, source, target_lang) if self._file else None
        self.carry_over = CarryOver(self._earlier)

    @property
    def reviewed_output(self) -> bytes | None:
        """The output, if all that people did to it is in the review file."""
        work = self._earlier.work if self._earlier else None
        return work.saved_data if work and not work.edited_elsewhere else None

    @property
    def kept(self) -> str:
        """Stands for the work that this run must keep."""
        if not (self._file and self._earlier):
            return ""
        output, work = self._file.output, self._earlier.work
        # A run that was killed between its two files has left a review that must be written anew.
        is_behind = output.is_file() and output.read_bytes() != work.saved_data
        return "behind" if is_behind else kept_in(work)

    def check_unchanged(self) -> None:
        if self._file:
            self._file.check_unchanged()

    def write(self, report: Report, work: Work, written: Document) -> Report:
        """Comes after the output, which is not failed for want of a review file."""
        if not self._file:
            return report
        work = replace(work, settings=_settings(self._job)).with_saved(written.data, written.decoded.encoding)
        notes = []
        try:
            if self._sets_aside:
                notes.append(f"The earlier review file is now {self._file.set_aside()}.")
            self._file.write(Review(report, work))
        except SubfitError as error:
            notes.append(str(error))
        return replace(report, notes=(*report.notes, *notes))

    def _read(self, file: ReviewFile, source: Path, target_lang: str) -> Review | None:
        try:
            review = file.read()
        except SubfitError as error:
            return self._refuse(str(error).rpartition(";")[0])
        if not review or not review.work.kept:
            return review
        if review.report.signature.target_lang != target_lang:
            return self._refuse(f"{file.path} holds reviewed sentences in another language")
        if review.report.input.name != source.name and not self._job.force:
            raise Occupied(
                f"{file.path} holds reviewed sentences of {review.report.input.name}; choose another"
                " output, or carry them over with --force."
            )
        return review

    def _refuse(self, cause: str) -> Review | None:
        if not self._job.force:
            raise Occupied(f"{cause}; choose another output, or set that file aside with --force.")
        self._sets_aside = True
        return None


def kept_in(work: Work) -> str:
    kept = sorted((each.source, each.text) for each in work.kept)
    return repr((kept, work.texts)) if kept or work.texts else ""


def _settings(job: Job) -> dict[str, Any]:
    """As keywords of the Python API. Paths are absolute, since the window may start in any folder."""
    settings = asdict(job.style) | asdict(job.options) | {"glossary": job.glossary, "encoding": job.encoding}
    settings["source"] = job.source and os.fspath(job.source.absolute())
    for name in ("profile", "glossary", "model", "adapter"):
        if (value := settings[name]) and Path(value).exists():
            settings[name] = os.fspath(Path(value).absolute())
    return settings
