"""A box for typing subtitle text, which grows with it."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from subfit.desktop.texts import is_right_to_left

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Editor(QTextEdit):
    confirmed = Signal()
    abandoned = Signal()

    def __init__(self, name: str, takes_line_breaks: bool) -> None:
        super().__init__()
        self._takes_line_breaks = takes_line_breaks
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        self._fit_height()

    @property
    def text(self) -> str:
        """Unlike `toPlainText`, with its no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_text(self, text: str) -> None:
        """Without telling anyone, since nobody typed it."""
        with QSignalBlocker(self):
            option = self.document().defaultTextOption()
            is_reversed = is_right_to_left(text)
            option.setTextDirection(
                Qt.LayoutDirection.RightToLeft if is_reversed else Qt.LayoutDirection.LayoutDirectionAuto
            )
            self.document().setDefaultTextOption(option)
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() in _ENTER and not (self._takes_line_breaks or is_shifted):
            self.confirmed.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)

    def _fit_height(self) -> None:
        self.setFixedHeight(round(self.document().size().height()) + 2 * self.frameWidth())
