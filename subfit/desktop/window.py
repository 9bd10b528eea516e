"""The main window: opens files, switches between the job and its review, and saves."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from subfit.desktop import colours, questions
from subfit.desktop.commands import Commands
from subfit.desktop.job_page import JobPage
from subfit.desktop.review_page import ReviewPage
from subfit.desktop.texts import Text
from subfit.errors import SubfitError
from subfit.report.model import Report
from subfit.review import opening
from subfit.review.export import export_report
from subfit.review.session import Session
from subfit.subtitles import document

_KEYS = "A accept · 1–6 pick · E edit · L lock · N next flag · Space play"


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.job, self.pages, self.banner = JobPage(), QStackedWidget(), Text()
        self.review: ReviewPage | None = None
        self.status = Text(colour=colours.MUTED, wraps=False)
        self._keys = Text(_KEYS, colours.MUTED, wraps=False)
        self.commands = Commands(self)
        self._lay_out()
        self.job.open_button.clicked.connect(self.ask_to_open)
        self.job.back_button.clicked.connect(self._show_review)
        self.job.told.connect(self.tell)
        self.job.runner.succeeded.connect(self._show_result)
        self.tell("")

    def open(self, path: Path) -> None:
        """Subtitles to work on, an output or its review file, a JSON report, or a video."""
        if self.job.runner.is_running:
            self.tell("A job is running; cancel it first, or wait for it.")
        elif self.review and path.suffix.lower() in questions.VIDEO_SUFFIXES:
            self.review.show_video(path)
        elif self._may_leave():
            self._guarded(partial(self._open, path))

    def ask_to_open(self) -> None:
        if path := questions.file_to_open(self):
            self.open(path)

    def ask_for_video(self) -> None:
        if self.review and (path := questions.video_to_open(self)):
            self.review.show_video(path)

    def play(self) -> None:
        if self.review and self.review.player:
            self.review.player.play_or_pause()
        else:
            self.ask_for_video()

    def offer_rerun(self) -> None:
        if self.review and self.review.typing.finish():
            self.job.repeat(self.review.session)
            self._show_job()

    def save(self) -> bool:
        return self._write(Session.save)

    def save_as(self) -> None:
        file = self.review and self.review.session.file
        if file and (path := questions.subtitles_to_save(self, file.output)):
            self._write(lambda session: session.save_as(path))

    def export(self) -> None:
        assert self.review
        session = self.review.session
        if path := questions.report_to_save(self, _subtitles(session)):
            self.review.attempt(partial(export_report, session, path))

    def show_strays(self) -> None:
        if self.review and questions.may_forget(self, self.review.session.work.strays):
            self.review.attempt(self.review.session.forget_strays)

    def tell(self, message: str) -> None:
        """Without a message, the banner goes back to what stands to be said about the review."""
        page = self._page()
        self.banner.say(message or (_notice(page.session) if page else ""))
        self.banner.setVisible(bool(self.banner.text()))
        self._show_state()

    def changeEvent(self, event: QEvent) -> None:
        """Coming back from another program is when its work is taken in."""
        page = self._page() if event.type() == QEvent.Type.ActivationChange else None
        if page and page.typing.finish() and self.isActiveWindow():
            self._guarded(partial(self._refresh, page))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_leave())
        if event.isAccepted():
            self.job.runner.cancel()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(Path(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())))

    def _lay_out(self) -> None:
        self.banner.setStyleSheet(f"background: {colours.wash(colours.RISK)}; padding: 8px 12px")
        self.pages.addWidget(self.job)
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.banner)
        column.addWidget(self.pages, 1)
        self.status.setIndent(8)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self._keys)
        self.setAcceptDrops(True)
        self.resize(1240, 760)

    def _open(self, path: Path) -> None:
        if opening.is_report(path):
            if report := questions.one_of(self, opening.reports_in(path)):
                self._start(opening.open_report(report))
        elif opening.has_review(path):
            self._start(opening.open_review(path))
        else:
            if not path.is_file():
                document.read(path)  # raises the reason
            self.job.choose(path)
            self._drop_review()
            self._show_job()

    def _show_result(self, report: Report) -> None:
        self._guarded(lambda: self._start(opening.open_report(report)))
        if report.notes:
            self.tell(" ".join(report.notes))

    def _start(self, session: Session) -> None:
        self._drop_review()
        self.review = ReviewPage(session)
        self.review.changed.connect(self._show_state)
        self.review.told.connect(self.tell)
        self.pages.addWidget(self.review)
        self._show_review()

    def _drop_review(self) -> None:
        if self.review:
            self.pages.removeWidget(self.review)
            self.review.deleteLater()
        self.review = None

    def _show_job(self) -> None:
        self.job.back_button.setVisible(self.review is not None)
        self.pages.setCurrentWidget(self.job)
        self.job.run_button.setFocus()
        self.tell("")

    def _show_review(self) -> None:
        assert self.review
        self.pages.setCurrentWidget(self.review)
        self.review.list.setFocus()
        self.tell("")

    def _refresh(self, page: ReviewPage) -> None:
        if page.session.refresh():
            page.redraw()
            self.tell("")

    def _write(self, save: Callable[[Session], tuple[str, ...]]) -> bool:
        page, notes = self.review, list[str]()
        is_written = page is not None and page.attempt(lambda: notes.extend(save(page.session)))
        if notes:
            self.tell(" ".join(notes))
        return is_written

    def _may_leave(self) -> bool:
        if not self.review:
            return True
        if not self.review.typing.finish():
            return False
        session = self.review.session
        wanted = False if session.is_saved else questions.should_save(self, _subtitles(session))
        return wanted is not None and (not wanted or self.save())

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except SubfitError as error:
            self.tell(str(error))

    def _page(self) -> ReviewPage | None:
        return self.review if self.pages.currentWidget() is self.review else None

    def _show_state(self) -> None:
        page = self._page()
        self.commands.allow(page, not self.job.runner.is_running)
        self._keys.setVisible(bool(page and page.session.file))
        name, state = _subtitles(page.session).name if page else "", ""
        if page and page.session.file:
            unsaved = f"Your work is kept. Save writes it to {name}."
            state = f"{name} is up to date." if page.session.is_saved else unsaved
        self.setWindowTitle(f"{name} – subfit" if name else "subfit")
        self.status.say(state)


def _subtitles(session: Session) -> Path:
    report = session.sheet.review.report
    return session.file.output if session.file else report.output or report.input


def _notice(session: Session) -> str:
    strays = len(session.work.strays)
    lost = f"Locked or edited sentences whose source is gone: {strays}; see the File menu." if strays else ""
    return f"{session.notice} {lost}".strip()
