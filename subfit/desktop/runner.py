"""Follows a job that runs in another process."""

import json
import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QProcess, Signal

from subfit.report import json_file


class Runner(QObject):
    said = Signal(str)
    advanced = Signal(str, int, int)
    succeeded = Signal(object)  # the report
    failed = Signal(str, bool)  # the reason, and whether `force` would help

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._check_started)
        self._outcome: dict[str, Any] = {}

    @property
    def is_running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, command: str, path: Path, keywords: dict[str, Any]) -> None:
        self._outcome = {}
        # -P: a script that lies among the subtitles must not be taken for a module.
        self._process.start(sys.executable, ["-P", "-m", "subfit.review.worker"])
        self._process.write(
            json.dumps({"command": command, "path": str(path), "keywords": keywords}).encode()
        )
        self._process.closeWriteChannel()

    def cancel(self) -> None:
        """Safe at any moment, since files are written whole or not at all."""
        if self.is_running:
            self._outcome = self._outcome or {"error": "Cancelled."}
            self._process.kill()
            self._process.waitForFinished()

    def _read(self) -> None:
        while self._process.canReadLine():
            news = json.loads(bytes(self._process.readLine().data()))
            if "message" in news:
                self.said.emit(news["message"])
            elif "task" in news:
                self.advanced.emit(news["task"], news["done"], news["total"])
            else:
                self._outcome = news

    def _check_started(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.failed.emit(f"The job could not start: {self._process.errorString()}.", False)

    def _finish(self) -> None:
        self._read()
        last_words = bytes(self._process.readAllStandardError().data()).decode(errors="replace").splitlines()
        if "report" in self._outcome:
            self.succeeded.emit(json_file.reports_in(self._outcome["report"])[0])
        else:
            unexpected = " ".join(["The job stopped unexpectedly.", *last_words[-1:]])
            self.failed.emit(self._outcome.get("error", unexpected), self._outcome.get("needs_force", False))
