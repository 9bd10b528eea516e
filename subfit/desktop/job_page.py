"""Where a file is chosen and a job is run on it."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from subfit.desktop import colours, questions
from subfit.desktop.job_form import JobForm
from subfit.desktop.runner import Runner
from subfit.desktop.texts import Text
from subfit.review.session import Session

_WIDTH_CHARS = 80


class JobPage(QWidget):
    told = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.path: Path | None = None
        self.title, self.news = Text("Drop a subtitle file here"), Text(colour=colours.MUTED)
        self.form, self.bar, self.runner = JobForm(), QProgressBar(), Runner(self)
        self.open_button, self.back_button = QPushButton("Open…"), QPushButton("Back to the review")
        self.run_button, self.cancel_button = QPushButton("&Run"), QPushButton("&Cancel")
        self.run_button.setDefault(True)
        self.back_button.hide()
        self._lay_out()
        self.run_button.clicked.connect(lambda: self.run())
        self.cancel_button.clicked.connect(self.runner.cancel)
        self.runner.said.connect(self.news.say)
        self.runner.advanced.connect(self._advance)
        self.runner.succeeded.connect(lambda _: self._show_running(False))
        self.runner.failed.connect(self._fail)
        self._show_running(False)

    def choose(self, path: Path) -> None:
        self.path = path.absolute()
        self.title.say(path.name)
        self.form.forget()
        self._show_running(False)

    def repeat(self, session: Session) -> None:
        """Offers the job that the review came from."""
        report, signature = session.sheet.review.report, session.sheet.review.report.signature
        if not session.file and report.input == self.path:  # a check, whose choices are still in the form
            return
        self.choose(report.input)
        limits = {name: getattr(signature.limits, name) for name in ("cps", "line_length", "max_lines")}
        languages = {"source_lang": signature.source_lang, "target_lang": signature.target_lang}
        output = {"output": str(session.file.output)} if session.file else {}
        self.form.fill(signature.command, (session.work.settings or limits) | languages | output)

    def run(self, force: bool = False) -> None:
        assert self.path
        keywords = self.form.keywords()
        self.told.emit("")
        if self.form.folder.edit.text() and not Path(self.form.folder.edit.text()).is_dir():
            self.told.emit(f"There is no folder {self.form.folder.edit.text()}; choose another.")
            return
        if "source" in keywords and not keywords["source"]:
            self.told.emit("Post-editing needs the source file; choose it.")
            return
        self._show_running(True)
        self.runner.start(self.form.command, self.path, keywords | {"force": force})

    def _lay_out(self) -> None:
        font = self.title.font()
        font.setPointSizeF(font.pointSizeF() * 1.6)
        self.title.setFont(font)
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        zone = QWidget()
        zone.setObjectName("zone")
        zone.setStyleSheet(f"#zone {{ border: 2px dashed {colours.CALM.name()}; border-radius: 10px }}")
        inside = QVBoxLayout(zone)
        inside.setContentsMargins(24, 32, 24, 32)
        inside.setSpacing(14)
        inside.addWidget(self.title)
        inside.addWidget(self.open_button, 0, Qt.AlignmentFlag.AlignCenter)
        buttons = QHBoxLayout()
        buttons.addWidget(self.back_button)
        buttons.addStretch()
        buttons.addWidget(self.cancel_button)
        buttons.addWidget(self.run_button)
        card = QWidget()
        card.setFixedWidth(_WIDTH_CHARS * self.fontMetrics().horizontalAdvance("0"))
        column = QVBoxLayout(card)
        column.setSpacing(18)
        column.addStretch(1)
        column.addWidget(zone)
        column.addWidget(self.form)
        column.addLayout(buttons)
        column.addWidget(self.bar)
        column.addWidget(self.news)
        column.addStretch(2)
        QHBoxLayout(self).addWidget(card)

    def _advance(self, task: str, done: int, total: int) -> None:
        if task != "Files":
            self.bar.setRange(0, 100)
            self.bar.setValue(100 * done // max(total, 1))
            self.bar.setFormat(f"{task}: %p%")

    def _fail(self, reason: str, needs_force: bool) -> None:
        self._show_running(False)
        if needs_force and questions.may_replace(self, reason.rpartition(";")[0]):
            self.run(force=True)
        else:
            self.told.emit(reason)

    def _show_running(self, is_running: bool) -> None:
        for widget in (self.form, self.open_button, self.back_button):
            widget.setEnabled(not is_running)
        self.run_button.setEnabled(self.path is not None and not is_running)
        self.cancel_button.setVisible(is_running)
        self.bar.setVisible(is_running)
        self.bar.setRange(0, 0)
        self.news.say("")
