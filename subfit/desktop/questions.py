"""The dialogs in which the window asks something."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from subfit.jobs.review_file import SUFFIX, Decision
from subfit.report import names
from subfit.report.model import Report
from subfit.subtitles.document import SUFFIXES

_Button = QMessageBox.StandardButton
VIDEO_SUFFIXES = (".mp4", ".m4v", ".mkv", ".mov", ".webm", ".avi", ".mpg", ".ts", ".mxf", ".ogv", ".y4m")
_REPORTS = {".html": "A page", ".csv": "A change log for Excel", ".json": "Data"}


def file_to_open(parent: QWidget) -> Path | None:
    return _existing(parent, "Subtitles, reviews and reports", (*SUFFIXES, SUFFIX, ".json"))


def video_to_open(parent: QWidget) -> Path | None:
    return _existing(parent, "Videos", VIDEO_SUFFIXES)


def subtitles_to_save(parent: QWidget, current: Path) -> Path | None:
    return _new(parent, current, {current.suffix: "Subtitles"})


def report_to_save(parent: QWidget, subtitles: Path) -> Path | None:
    return _new(parent, subtitles.with_suffix(".html"), _REPORTS)


def one_of(parent: QWidget, reports: Sequence[Report]) -> Report | None:
    if len(reports) == 1:
        return reports[0]
    titles = names.titles(reports)
    title, is_chosen = QInputDialog.getItem(parent, "subfit", "Which file?", titles, editable=False)
    return reports[titles.index(title)] if is_chosen else None


def may_replace(parent: QWidget, cause: str) -> bool:
    more = "Running the job replaces the subtitle file. Sentences locked or edited in a review are not lost."
    return _ask(parent, f"{cause}.", more, [_Button.Cancel, _Button.Ok]) == _Button.Ok


def should_save(parent: QWidget, output: Path) -> bool | None:
    """None calls off whatever raised the question."""
    more = "Either way, the review keeps them for the next time that you open it."
    buttons = [_Button.Yes, _Button.No, _Button.Cancel]
    answer = _ask(parent, f"Write your edits to {output.name}?", more, buttons)
    return None if answer == _Button.Cancel else answer == _Button.Yes


def may_forget(parent: QWidget, strays: Sequence[Decision]) -> bool:
    listed = "\n\n".join(f"{each.source}\n→ {each.text}" for each in strays)
    text = "You locked or edited these sentences, but their source is no longer in the input."
    return _ask(parent, text, "", [_Button.Close, _Button.Discard], listed) == _Button.Discard


def _ask(parent: QWidget, text: str, more: str, buttons: Sequence[_Button], details: str = "") -> int:
    """The first button is the default. `more` must be the window's own words."""
    box = QMessageBox(QMessageBox.Icon.Question, "subfit", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setInformativeText(more)
    box.setDetailedText(details)
    for button in buttons:
        box.addButton(button)
    box.setDefaultButton(buttons[0])
    return box.exec()


def _existing(parent: QWidget, kind: str, suffixes: Sequence[str]) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    path, _ = QFileDialog.getOpenFileName(parent, filter=f"{kind} ({patterns});;All files (*)")
    return Path(path) if path else None


def _new(parent: QWidget, suggested: Path, kinds: dict[str, str]) -> Path | None:
    filters = ";;".join(f"{kind} (*{suffix})" for suffix, kind in kinds.items())
    path, _ = QFileDialog.getSaveFileName(parent, dir=str(suggested), filter=filters)
    return Path(path) if path else None
