"""The window's menus, toolbar and keys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

from subfit.desktop.detail import CHOICES
from subfit.desktop.job_form import JOBS
from subfit.desktop.review_page import ReviewPage

if TYPE_CHECKING:
    from subfit.desktop.window import Window

Need = Literal["nothing", "idle", "review", "job", "file", "sentence", "undo", "redo", "strays"]
_TOOLBAR = "Open…|Run again…|Save||Undo|Redo||Next flag|Accept|Edit|Lock|Reset||Play"


@dataclass(frozen=True)
class _Command:
    name: str
    keys: str  # a bare key works in the list, and one with Ctrl also while typing
    need: Need
    act: Callable[[], object]


class Commands:
    def __init__(self, window: "Window") -> None:
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, Need] = {}
        for title, commands in _menus(window):
            menu = window.menuBar().addMenu(title)
            for command in commands:
                menu.addAction(self._action(command, window))
        toolbar = window.addToolBar("Commands")
        toolbar.setMovable(False)
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        for name in _TOOLBAR.split("|"):
            toolbar.addAction(self.actions[name]) if name else toolbar.addSeparator()
        self.actions["Lock"].setCheckable(True)

    def allow(self, page: ReviewPage | None, is_idle: bool) -> None:
        """`page` is the review, if it is on show."""
        met = {"nothing": True, "idle": is_idle}
        if page:
            session = page.session
            met |= {"review": True, "file": bool(session.file), "sentence": session.is_editable(page.number)}
            met |= {"undo": session.can_undo, "redo": session.can_redo, "strays": bool(session.work.strays)}
            met["job"] = session.sheet.review.report.signature.command in JOBS
        for name, action in self.actions.items():
            action.setEnabled(met.get(self._needs[name], False))
        self.actions["Lock"].setChecked(bool(page and page.entry.decision.locked))

    def _action(self, command: _Command, window: "Window") -> QAction:
        action = QAction(command.name, window)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
        keys = " or ".join(
            each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts()
        )
        action.setToolTip(f"{command.name.rstrip('…')} ({keys})")
        action.triggered.connect(lambda: command.act())
        self.actions[command.name], self._needs[command.name] = action, command.need
        return action


def _menus(window: "Window") -> Iterator[tuple[str, list[_Command]]]:
    def on_page(method: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return lambda: method(window.review, *arguments)

    files = [
        _Command("Open…", "Ctrl+O", "idle", window.ask_to_open),
        _Command("Run again…", "Ctrl+R", "job", window.offer_rerun),
        _Command("Save", "Ctrl+S", "file", window.save),
        _Command("Save as…", "Ctrl+Shift+S", "file", window.save_as),
        _Command("Export a report…", "Ctrl+Shift+E", "review", window.export),
        _Command("Sentences without a source…", "", "strays", window.show_strays),
        _Command("Quit", "Ctrl+Q", "nothing", window.close),
    ]
    pick = partial(on_page, ReviewPage.pick)
    changes = [
        _Command("Undo", "Ctrl+Z", "undo", on_page(ReviewPage.undo)),
        _Command("Redo", "Ctrl+Shift+Z Ctrl+Y", "redo", on_page(ReviewPage.redo)),
        _Command("Accept", "A Return Enter Ctrl+Return", "sentence", on_page(ReviewPage.accept)),
        _Command("Edit", "E F2", "sentence", on_page(ReviewPage.edit)),
        _Command("Lock", "L Ctrl+L", "sentence", on_page(ReviewPage.lock)),
        _Command("Reset", "R", "sentence", on_page(ReviewPage.reset)),
        *(
            _Command(f"Pick alternative {key}", f"{key} Ctrl+{key}", "sentence", pick(key - 1))
            for key in range(1, CHOICES + 1)
        ),
    ]
    moves = [
        _Command("Next flag", "N F8", "review", on_page(ReviewPage.go_to_flag, 1)),
        _Command("Previous flag", "Shift+N Shift+F8", "review", on_page(ReviewPage.go_to_flag, -1)),
        _Command("Switch the order", "O", "review", on_page(ReviewPage.switch_order)),
        _Command("Play", "Space F5", "review", window.play),
        _Command("Choose a video…", "Ctrl+Shift+O", "review", window.ask_for_video),
    ]
    yield from (("&File", files), ("&Edit", changes), ("&View", moves))
