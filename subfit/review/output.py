"""The subtitle file under review, which other programs may change at any time."""

import os
from dataclasses import replace
from pathlib import Path

from subfit.errors import SubfitError
from subfit.jobs import ledger
from subfit.jobs.atomic import write_atomically
from subfit.jobs.review_file import Review, ReviewFile
from subfit.report.model import Report
from subfit.review.sheet import Sheet
from subfit.subtitles import srt
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import SUFFIXES, Document, parse, read


def saved_document(review: Review) -> Document:
    """The subtitle file as the review last saw it."""
    document = parse(review.work.saved_data, "the review's copy of the subtitles", review.work.encoding)
    if len(document.cues) != len(review.report.cues):
        raise SubfitError("The review file is damaged; move it away, and run the job again.")
    return document


def reported_cues(report: Report) -> tuple[Cue, ...]:
    """For a report whose subtitle file is not at hand. Its name tells how it spells tags."""
    blank = SUFFIXES.get((report.output or report.input).suffix.lower(), srt).BLANK
    return tuple(
        replace(blank, start_ms=cue.start_ms, end_ms=cue.end_ms, text=cue.text) for cue in report.cues
    )


def changes_elsewhere(path: Path, saved: Document, sheet: Sheet) -> tuple[Document, dict[int, str]] | None:
    """The file and the new texts in it, unless it is gone or holds nothing that the review lacks."""
    if not path.exists():
        return None
    try:
        document = read_output(path, saved.decoded.encoding)
    except SubfitError as error:
        raise _diverged(str(error).rpartition(";")[0]) from None
    if document.data == saved.data:
        return None
    if len(document.cues) != len(saved.cues) or document.format is not saved.format:
        raise _diverged(f"Cues were added to {path.name} or removed from it elsewhere")
    if ledger.unedited(path):
        raise _diverged(f"{path.name} is from another run than this review")
    theirs = {at for at, cue in enumerate(document.cues) if cue.text != saved.cues[at].text}
    ours = {at for at, cue in enumerate(sheet.cues) if cue.text != saved.cues[at].text}
    differing = {at for at in theirs | ours if document.cues[at].text != sheet.cues[at].text}
    for cues in (set(sentence.cues) for sentence in sheet.review.report.sentences):
        if cues & theirs and cues & ours and cues & differing:
            raise _diverged(f"Cue {min(cues & theirs) + 1} was edited both here and in {path.name}")
    return document, {at: document.cues[at].text for at in theirs}


def read_output(path: Path, encoding: str) -> Document:
    """An editor may have saved it as Unicode. Among the older encodings, the known one beats a guess."""
    document = read(path)
    return read(path, encoding) if document.decoded.guessed_legacy and "utf" not in encoding else document


def destination(path: Path, current: ReviewFile, review: Review) -> ReviewFile:
    """The review file for subtitles that are saved as `path`. Another's work there is set aside."""
    if path.suffix.lower() != current.output.suffix.lower():
        raise SubfitError(f"The review keeps its format; end the name in {current.output.suffix}.")
    if _is_same(path, review.report.input):
        raise SubfitError(f"{path} is the input, and inputs are never overwritten; choose another name.")
    if _is_same(path, current.output):
        return current
    file = ReviewFile(path)
    if os.path.lexists(file.path):
        file.set_aside()
    return file


def write(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise SubfitError(f"{path} is not an ordinary, writable file; save under another name.")
        write_atomically(path, data)
    except OSError as error:
        raise SubfitError(f"Cannot write {path}: {error.strerror}; save it elsewhere.") from None


def _is_same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _diverged(cause: str) -> SubfitError:
    return SubfitError(f"{cause}, so it is left alone; use Save As to write this review's subtitles.")
