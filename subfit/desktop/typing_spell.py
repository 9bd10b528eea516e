"""Turns typing into edits: counts follow each key, and the review file follows each pause."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from subfit.desktop.cue_box import CueBox
from subfit.desktop.detail import Detail
from subfit.desktop.editor import Editor
from subfit.errors import SubfitError
from subfit.review.session import Session
from subfit.review.sheet import one_line

_PAUSE_MS = 400


class TypingSpell(QObject):
    """All typing in one box, until something else is done, is one step to undo."""

    stored = Signal()
    failed = Signal(str)
    left = Signal()

    def __init__(self, detail: Detail, current: Callable[[], tuple[Session, int]]) -> None:
        super().__init__(detail)
        self.editor: Editor | None = None
        self._detail, self._current = detail, current
        self._edit: Callable[[], bool] | None = None  # typed, and not yet in the review file
        self._has_step = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._store)
        self._watch(detail.editor, self._typed_wording)
        detail.box_added.connect(lambda box: self._watch(box.editor, partial(self._typed_cue, box)))

    def finish(self) -> bool:
        """False if the text could not be stored. It then stays in its box."""
        if not self._store():
            return False
        self._forget()
        return True

    def _watch(self, editor: Editor, typed: Callable[[], None]) -> None:
        editor.textChanged.connect(typed)
        editor.confirmed.connect(self._confirm)
        editor.abandoned.connect(self._abandon)

    def _typed_wording(self) -> None:
        session, number = self._begin(self._detail.editor)
        text = one_line(self._detail.editor.text)
        self._edit = partial(self._in_same_run, session.sheet.review.report, session.edit, number, text)
        self._detail.show_draft(session.entries[number], text)
        try:
            verdicts = session.sheet.judged(session.sheet.laid_out(number, text))
        except SubfitError:  # told at the next pause, if it lasts
            return
        self._detail.show_cues(verdicts, session.sheet.limits, None)

    def _typed_cue(self, box: CueBox) -> None:
        session, number = self._begin(box.editor)
        texts = {box.position: "\n".join(filter(None, box.editor.text.split("\n")))}
        self._edit = partial(self._in_same_run, session.sheet.review.report, session.edit_cues, number, texts)
        self._detail.show_cues(session.sheet.judged(texts), session.sheet.limits, box.editor)

    def _in_same_run(self, report: object, edit: Callable[..., bool], *arguments: object) -> bool:
        """After a rerun, the number may be another sentence's."""
        if self._current()[0].sheet.review.report != report:
            raise SubfitError("The job was run again meanwhile; copy your text, and look again.")
        return edit(*arguments)

    def _begin(self, editor: Editor) -> tuple[Session, int]:
        if editor is not self.editor:
            before, self.editor = self.editor, editor
            if before:
                self._store()
            self._has_step = False
        self._pause.start()
        return self._current()

    def _store(self) -> bool:
        self._pause.stop()
        if not self._edit:
            return True
        session, _ = self._current()
        try:
            self._has_step = session.amend(self._edit) if self._has_step else self._edit()
        except SubfitError as error:
            self.failed.emit(f"{error} Esc discards what you typed.")
            return False
        self._edit = None
        self.stored.emit()
        return True

    def _confirm(self) -> None:
        if self.finish():
            self.left.emit()

    def _abandon(self) -> None:
        self._edit = (lambda: False) if self._has_step else None
        self._store()
        self._forget()
        self.left.emit()

    def _forget(self) -> None:
        self.editor, self._edit, self._has_step = None, None, False
