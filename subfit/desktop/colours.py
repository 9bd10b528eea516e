"""What each colour means. They can be read on a light or a dark background."""

from PySide6.QtGui import QColor

from subfit.review.entries import Entry

RISK = QColor("#c2710c")
OVER = QColor("#d63c3c")
DONE = QColor("#23915a")
CALM = QColor("#8da2b8")
ACCENT = QColor("#2f73d9")
MUTED = QColor("#747b85")


def wash(colour: QColor) -> str:
    """The colour as a faint background, in CSS."""
    return f"rgba({colour.red()}, {colour.green()}, {colour.blue()}, 0.13)"


def status(entry: Entry) -> QColor:
    if entry.is_open:
        return RISK if entry.meaning_at_risk else OVER
    return DONE if entry.decision.accepted or entry.decision.is_kept else CALM
