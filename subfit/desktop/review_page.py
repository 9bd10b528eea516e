"""The list, the strip and the current sentence, and what a subtitler does with them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QScrollArea, QSplitter, QVBoxLayout, QWidget

from subfit.desktop import colours
from subfit.desktop.cue_list import CueList
from subfit.desktop.detail import Detail
from subfit.desktop.strip import Strip
from subfit.desktop.texts import Text
from subfit.desktop.typing_spell import TypingSpell
from subfit.errors import SubfitError
from subfit.review.entries import Entry, summary
from subfit.review.session import Session

if TYPE_CHECKING:
    from subfit.desktop.player import Player


class ReviewPage(QWidget):
    changed = Signal()  # the review, or the current sentence
    told = Signal(str)  # what went wrong; empty when something has gone right since

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.number = session, 0
        self.player: Player | None = None
        self.list, self.detail, self.strip = CueList(), Detail(), Strip()
        self.summary, self.order = Text(colour=colours.MUTED), QComboBox()
        self.order.addItems(["In running order", "By risk"])
        self.order.setAccessibleName("Order")
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.typing = TypingSpell(self.detail, lambda: (self.session, self.number))
        self._left = QSplitter(Qt.Orientation.Vertical)
        self._lay_out()
        self.order.currentIndexChanged.connect(self._sort)
        self.list.chosen.connect(self._go)
        self.list.doubleClicked.connect(self.edit)
        self.strip.chosen.connect(self.list.select)
        self.detail.picked.connect(self.pick)
        self.typing.stored.connect(self._succeed)
        self.typing.failed.connect(self._fail)
        self.typing.left.connect(self._leave_editor)
        self._sort()
        self.list.select(next((n for n in self._running if session.entries[n].is_open), self._running[0]))

    @property
    def entry(self) -> Entry:
        return self.session.entries[self.number]

    def attempt(self, action: Callable[[], object]) -> bool:
        """Does something to the session, after storing what was typed. Tells the user if it fails."""
        if not self.typing.finish():
            return False
        try:
            action()
        except SubfitError as error:
            self._fail(str(error))
            return False
        self._succeed()
        return True

    def accept(self) -> None:
        if self.attempt(partial(self.session.accept, self.number)):
            order = self.list.rows.order
            self.list.select(order[min(order.index(self.number) + 1, len(order) - 1)])
            self.list.setFocus()

    def pick(self, choice: int) -> None:
        for text in self.entry.alternatives[choice : choice + 1]:
            self.attempt(partial(self.session.edit, self.number, text))

    def lock(self) -> None:
        self.attempt(lambda: self.session.lock(self.number, not self.entry.decision.locked))

    def reset(self) -> None:
        self.attempt(partial(self.session.reset, self.number))

    def edit(self) -> None:
        if self.session.is_editable(self.number):
            self.detail.editor.setFocus()

    def undo(self) -> None:
        self.attempt(lambda: self._visit(self.session.undo()))

    def redo(self) -> None:
        self.attempt(lambda: self._visit(self.session.redo()))

    def go_to_flag(self, step: int) -> None:
        """To the next open flag in the list's order, or with a step of -1 the one before."""
        order = self.list.rows.order
        row = order.index(self.number)
        others = (order[(row + step * distance) % len(order)] for distance in range(1, len(order) + 1))
        self._visit(next((number for number in others if self.session.entries[number].is_open), None))
        self.list.setFocus()

    def switch_order(self) -> None:
        self.order.setCurrentIndex(1 - self.order.currentIndex())

    def show_video(self, path: Path) -> None:
        try:
            from subfit.desktop.player import Player  # it needs more system libraries than the rest
        except ImportError as error:
            self.told.emit(f"Video cannot be played ({error}); install that system library.")
            return
        if self.player:
            self.player.hide()
            self.player.deleteLater()
        self.player = Player(path)
        self.player.failed.connect(self.told)
        self._left.insertWidget(0, self.player)
        self._left.setSizes([4500, 5500])
        self._show_entry()

    def redraw(self) -> None:
        if self._listed is not self.session.entries:  # it was read again
            self.number = min(self.number, len(self.session.entries) - 1)
            self._sort()
        self.list.viewport().update()
        self.strip.show_session(self.session)
        self.summary.say(summary(self.session.sheet, self.session.entries))
        self._show_entry()

    def _lay_out(self) -> None:
        heading, listing = QHBoxLayout(), QWidget()
        heading.addWidget(self.order)
        heading.addWidget(self.summary, 1)
        column = QVBoxLayout(listing)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(heading)
        column.addWidget(self.list)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(self.detail)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._left.addWidget(listing)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self._left)
        halves.addWidget(scroll)
        halves.setSizes([4700, 5300])
        page = QVBoxLayout(self)
        page.addWidget(self.strip)
        page.addWidget(halves, 1)

    def _sort(self) -> None:
        """Only on request, so that a row does not jump away when it is dealt with."""
        self._listed = entries = self.session.entries
        self._running = sorted(range(len(entries)), key=lambda number: entries[number].sentence.cues[0])
        by_risk = sorted(self._running, key=lambda number: entries[number].urgency, reverse=True)
        self.list.show_order(self.session, by_risk if self.order.currentIndex() else self._running)
        self.list.select(self.number)
        self.redraw()

    def _go(self, number: int) -> None:
        if number == self.number:
            return
        if self.typing.finish():
            self.number = number
            self._show_entry()
        self.list.select(self.number)

    def _visit(self, number: int | None) -> None:
        if number is not None:
            self.list.select(number)

    def _leave_editor(self) -> None:
        self.list.setFocus()
        self._succeed()

    def _fail(self, reason: str) -> None:
        self.redraw()
        self.told.emit(reason)

    def _succeed(self) -> None:
        self.told.emit("")
        self.redraw()

    def _show_entry(self) -> None:
        row, entries = self._running.index(self.number), self.session.entries
        neighbours = [
            entries[self._running[at]].sentence.text if 0 <= at < len(entries) else ""
            for at in (row - 1, row + 1)
        ]
        self.detail.show_entry(self.session, self.entry, neighbours, self.typing.editor)
        self.strip.mark(self.entry.sentence.cues)
        if self.player:
            self.player.show_cues(self.entry.verdicts)
        self.changed.emit()
