"""Widgets that show people's text as text, in its own direction."""

import html
import unicodedata
from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from subfit.desktop import colours
from subfit.report.changes import printable
from subfit.report.diff import Piece

_STYLES = {
    "kept": "",
    "removed": f"color: {colours.OVER.name()}; text-decoration: line-through",
    "added": f"color: {colours.DONE.name()}; text-decoration: underline",
}


class Text(QLabel):
    """A label that never takes its text for markup."""

    def __init__(self, text: str = "", colour: QColor | None = None, wraps: bool = True) -> None:
        super().__init__()
        self.setWordWrap(wraps)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if colour:
            self.setStyleSheet(f"color: {colour.name()}")
        self.say(text)

    def say(self, text: str) -> None:
        """One of the window's own messages, which may quote people's text."""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(printable(text))

    def quote(self, pieces: Iterable[Piece]) -> None:
        """Subtitle text, with its cuts and additions marked."""
        pieces = list(pieces)
        spans = (f'<span style="{_STYLES[each.kind]}">{escaped(each.text)}</span>' for each in pieces)
        direction = "rtl" if is_right_to_left("".join(each.text for each in pieces)) else "ltr"
        self.mark_up(f'<div dir="{direction}">{"".join(spans)}</div>')

    def mark_up(self, markup: str) -> None:
        """`markup` holds people's text only through `escaped`."""
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setText(markup)


def escaped(text: str) -> str:
    return html.escape(printable(text)).replace("\n", "<br>")


def coloured(text: str, colour: QColor) -> str:
    return f'<span style="color: {colour.name()}">{escaped(text)}</span>'


def is_right_to_left(text: str) -> bool:
    """By most of its letters, since an Arabic line may well open with a Latin name."""
    if text.isascii():
        return False
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]
