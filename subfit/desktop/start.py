"""Starts the window, or says what it lacks."""

import os
import signal
import sys
from importlib.util import find_spec
from pathlib import Path

from subfit.errors import SubfitError


def show(path: Path | None) -> None:
    """Returns when the window is closed."""
    if not find_spec("PySide6"):
        raise SubfitError(
            "The window needs the desktop extra; in subfit's folder, run: pip install '.[desktop]'"
        )
    if sys.platform == "linux" and not any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise SubfitError("There is no display for the window; run this on a desktop, or use --report.")
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise SubfitError(f"Qt cannot be loaded ({error}); install that system library.") from None
    from subfit.desktop.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl-C, and all work is on disk
    application = QApplication(["subfit"])
    window = Window()
    window.show()
    if path:
        application.processEvents()
        window.open(path)
    application.exec()


def main() -> None:
    """The program that a desktop starts, perhaps with a file."""
    try:
        show(Path(sys.argv[1]) if sys.argv[1:] else None)
    except SubfitError as error:
        sys.exit(f"Error: {error}")
