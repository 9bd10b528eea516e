"""The list of all sentences and their cues, in running order or by risk."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from subfit.desktop import colours
from subfit.desktop.texts import is_right_to_left
from subfit.report import measure
from subfit.report.changes import printable, speed_unit
from subfit.review.entries import Entry
from subfit.review.session import Session
from subfit.subtitles.ttml_clock import clock_time

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
CUES, START, TEXT, SPEED, STATE = range(5)
_WIDEST = {START: "00:00:00", SPEED: "000.0", STATE: "Shortened, locked"}


class CueList(QTableView):
    """Rows come and go by the `number` of their entry."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.rows = _Rows()
        self.setModel(self.rows)
        self.setAccessibleName("Cues")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(round(1.7 * self.fontMetrics().height()))
        self.horizontalHeader().setDefaultAlignment(_Align.AlignLeft | _Align.AlignVCenter)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(TEXT, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self._row_changed)

    def show_order(self, session: Session, order: list[int]) -> None:
        self.rows.beginResetModel()
        self.rows.session, self.rows.order = session, order
        self.rows.endResetModel()
        last = len(session.sheet.cues)
        for column, widest in (_WIDEST | {CUES: f"{last}–{last}"}).items():
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(f"{widest}00"))

    def select(self, number: int) -> None:
        self.setCurrentIndex(self.rows.index(self.rows.order.index(number), CUES))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def _row_changed(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.rows.order[index.row()])


class _Rows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self.order: list[int] = []

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: _Index | None = None) -> int:
        return STATE + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole or orientation != Qt.Orientation.Horizontal or not self.session:
            return None
        return ("Cue", "Start", "Text", speed_unit(self.session.sheet.limits), "State")[section]

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if not self.session or self.order[index.row()] >= len(self.session.entries):
            return None
        entry, column = self.session.entries[self.order[index.row()]], index.column()
        if role == _Role.DisplayRole:
            return _cell(entry, column, self.session)
        if role == _Role.TextAlignmentRole:
            is_reversed = column == TEXT and is_right_to_left(entry.sentence.text)
            return (_Align.AlignRight if is_reversed else _Align.AlignLeft) | _Align.AlignVCenter
        if role == _Role.ForegroundRole and column != TEXT:
            speed = colours.OVER if entry.load > 1 else colours.MUTED
            state = colours.status(entry) if colours.status(entry) != colours.CALM else colours.MUTED
            return {SPEED: speed, STATE: state}.get(column, colours.MUTED)
        return None


def _cell(entry: Entry, column: int, session: Session) -> str:
    cues, text = entry.sentence.cues, printable(entry.sentence.text)
    if column == CUES:
        return f"{cues[0] + 1}–{cues[-1] + 1}" if len(cues) > 1 else str(cues[0] + 1)
    if column == START:
        return clock_time(entry.verdicts[0].cue.start_ms).partition(".")[0]
    if column == TEXT:
        return f"\u202b{text}\u202c" if is_right_to_left(text) else text
    if column == SPEED:
        speeds = [measure.speed(verdict, session.sheet.limits) or 0 for verdict in entry.verdicts]
        return f"{max(speeds):.1f}"
    return _state(entry)


def _state(entry: Entry) -> str:
    """In words, so that colour is never the only sign."""
    decision, sentence = entry.decision, entry.sentence
    states = {
        "Check layout": entry.is_open and {flag.kind for flag in entry.flags} == {"layout"},
        "Check meaning": entry.is_open and entry.meaning_at_risk,
        "Over a limit": entry.is_open,
        "Accepted": decision.accepted,
        "Edited": decision.edited,
        "Shortened": sentence.text != sentence.full,
    }
    words = [name for name, applies in states.items() if applies][:1] + ["locked"] * decision.locked
    return ", ".join(words).capitalize()
