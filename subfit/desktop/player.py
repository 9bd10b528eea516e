"""Plays a stretch of the video under its subtitles."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRect, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtMultimedia import QAudioOutput, QMediaPlayer, QVideoFrame, QVideoSink
from PySide6.QtWidgets import QWidget

from subfit.desktop.texts import is_right_to_left
from subfit.text.rules import Verdict

_LINES_IN_HEIGHT = 15
_BACKING = QColor(0, 0, 0, 170)


class Player(QWidget):
    """Draws the frames itself, so that the subtitle is plain text on every platform."""

    failed = Signal(str)

    def __init__(self, video: Path) -> None:
        super().__init__()
        self._frame = QImage()
        self._cues: Sequence[Verdict] = ()
        self._start_ms = self._end_ms = 0
        self._is_loaded = False
        self.media = QMediaPlayer(self)
        sink = QVideoSink(self)
        sink.videoFrameChanged.connect(self._show_frame)
        self.media.setVideoSink(sink)
        self.media.setAudioOutput(QAudioOutput(self))
        self.media.positionChanged.connect(self._stop_at_end)
        self.media.mediaStatusChanged.connect(self._cue_up_once)
        self.media.errorOccurred.connect(self._fail)
        self.media.setSource(QUrl.fromLocalFile(video.absolute()))
        self.setMinimumHeight(12 * self.fontMetrics().height())

    @property
    def subtitle(self) -> str:
        """While it plays, what is on screen at that time; otherwise the stretch's first cue."""
        now_ms = self.media.position() if self.media.isPlaying() else self._start_ms
        shown = (each for each in self._cues if each.cue.start_ms <= now_ms < each.cue.end_ms)
        return "\n".join(line for each in shown for line in each.lines)

    def show_cues(self, cues: Sequence[Verdict]) -> None:
        times = cues[0].cue.start_ms, cues[-1].cue.end_ms
        has_moved, self._cues = times != (self._start_ms, self._end_ms), cues
        self._start_ms, self._end_ms = times
        if has_moved and self._is_loaded:
            self._cue_up()
        self.update()

    def play_or_pause(self) -> None:
        if self.media.isPlaying():
            self.media.pause()
        else:
            self.media.setPosition(self._start_ms)
            self.media.play()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            picture = self.rect()
            if not self._frame.isNull():
                picture.setSize(self._frame.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
                picture.moveCenter(self.rect().center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(picture, self._frame)
            if text := self.subtitle:
                self._draw_subtitle(painter, text, picture.height())

    def _draw_subtitle(self, painter: QPainter, text: str, height_px: int) -> None:
        font = self.font()
        font.setPixelSize(max(height_px // _LINES_IN_HEIGHT, self.fontMetrics().ascent()))
        painter.setFont(font)
        if is_right_to_left(text):
            painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        area = QRect(0, 0, self.width(), (self.height() + height_px) // 2 - font.pixelSize() // 2)
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.fillRect(painter.boundingRect(area, flags, text).adjusted(-6, -2, 6, 2), _BACKING)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(area, flags, text)

    def _show_frame(self, frame: QVideoFrame) -> None:
        if frame.isValid():
            self._frame = frame.toImage()
            self.update()

    def _stop_at_end(self, position_ms: int) -> None:
        if position_ms >= self._end_ms and self.media.isPlaying():
            self._cue_up()
        self.update()

    def _cue_up_once(self, status: QMediaPlayer.MediaStatus) -> None:
        if status == QMediaPlayer.MediaStatus.LoadedMedia and not self._is_loaded:
            self._is_loaded = True
            self._cue_up()

    def _cue_up(self) -> None:
        self.media.pause()
        self.media.setPosition(self._start_ms)

    def _fail(self) -> None:
        self.failed.emit(f"Cannot play the video ({self.media.errorString()}); choose another file.")
