"""The reading speed of the whole programme, as a bar for each cue."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from subfit.desktop import colours
from subfit.report.changes import speed_unit
from subfit.review.entries import load
from subfit.review.session import Session
from subfit.subtitles.cue import Cue

_TOP_LOAD = 1.5  # faster cues reach no higher
_LABEL_CHARS = 8
_MARK_PX = 4
_PAINT_ORDER = (colours.CALM, colours.DONE, colours.OVER, colours.RISK)  # the last shows where bars crowd


class Strip(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._session: Session | None = None
        self._current: tuple[int, ...] = ()
        self._bars: QPixmap | None = None
        self._start_ms, self._length_ms = 0, 1
        self.setFixedHeight(4 * self.fontMetrics().height())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Reading speed over the programme")

    def show_session(self, session: Session) -> None:
        self._session, self._bars = session, None
        self._start_ms = min(cue.start_ms for cue in session.sheet.cues)
        self._length_ms = max(max(cue.end_ms for cue in session.sheet.cues) - self._start_ms, 1)
        self.update()

    def mark(self, cues: tuple[int, ...]) -> None:
        self._current = cues
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._session:
            return
        self._bars = self._bars or self._painted(self._session)
        with QPainter(self) as painter:
            glow = QColor(colours.ACCENT)
            glow.setAlpha(45)
            for cue in (cue for at in self._current for cue in self._session.sheet.cues[at : at + 1]):
                left, width = self._span(cue)
                painter.fillRect(QRectF(left, 0, max(width, 3), self.height()), glow)
                painter.fillRect(QRectF(left, self.height() - 3, max(width, 3), 3), colours.ACCENT)
            painter.drawPixmap(0, 0, self._bars)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._bars = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._session:
            return

        def distance(cue: Cue) -> float:
            left, width = self._span(cue)
            return max(left - event.position().x(), event.position().x() - left - width)

        nearest = min(self._session.entries, key=lambda each: min(distance(v.cue) for v in each.verdicts))
        self.chosen.emit(nearest.number)

    def _painted(self, session: Session) -> QPixmap:
        bars = QPixmap(self.size() * self.devicePixelRatioF())
        bars.setDevicePixelRatio(self.devicePixelRatioF())
        bars.fill(Qt.GlobalColor.transparent)
        limits = session.sheet.limits
        with QPainter(bars) as painter:
            for entry in sorted(session.entries, key=lambda each: _PAINT_ORDER.index(colours.status(each))):
                colour = colours.status(entry)
                for verdict in entry.verdicts:
                    (left, width), top = self._span(verdict.cue), self._y(load(verdict, limits))
                    painter.fillRect(QRectF(left, top, max(width - 1, 1), self._y(0) - top), colour)
            painter.setPen(QPen(colours.MUTED, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(self._left(), self._y(1)), QPointF(self.width(), self._y(1)))
            painter.setFont(self.font())
            label = f"{limits.wpm or limits.cps:g} {speed_unit(limits)}"
            painter.drawText(QPointF(2, self._y(1) + self.fontMetrics().ascent() / 3), label)
        return bars

    def _span(self, cue: Cue) -> tuple[float, float]:
        px_per_ms = (self.width() - self._left()) / self._length_ms
        return self._left() + (cue.start_ms - self._start_ms) * px_per_ms, cue.duration_ms * px_per_ms

    def _y(self, share: float) -> float:
        return (self.height() - _MARK_PX) * (1 - min(share, _TOP_LOAD) / _TOP_LOAD)

    def _left(self) -> int:
        return _LABEL_CHARS * self.fontMetrics().horizontalAdvance("0")
