import os
import sys

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from subfit.desktop.window import Window
from tests.fitted_film import film, output  # noqa: F401


@pytest.fixture(scope="session")
def application():
    return QApplication.instance() or QApplication([])


@pytest.fixture
def show(application, monkeypatch):
    """Opens a window on a path. An exception in one of Qt's callbacks fails the test."""
    windows, raised = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: raised.append(error))

    def show_window(path=None):
        windows.append(window := Window())
        window.show()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        if path:
            window.open(path)
        application.processEvents()
        return window

    yield show_window
    for window in windows:
        window.job.runner.cancel()
        window.hide()
        window.deleteLater()
    QTest.qWait(1)
    if raised:
        raise raised[0]
