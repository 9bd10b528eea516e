"""Shows all that is known of the current sentence."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from subfit.desktop import colours
from subfit.desktop.cue_box import CueBox
from subfit.desktop.editor import Editor
from subfit.desktop.texts import Text, coloured
from subfit.report.diff import Piece, word_diff
from subfit.review.entries import Entry, timing_advice
from subfit.review.session import Session
from subfit.subtitles.limits import Limits
from subfit.subtitles.markup import count_chars
from subfit.text.rules import Verdict

CHOICES = 6  # the run's own wording, its alternatives and the full wording


class Detail(QWidget):
    picked = Signal(int)
    box_added = Signal(CueBox)

    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = Text(colour=colours.MUTED), Text(colour=colours.MUTED)
        self.source, self.full, self.cuts, self.flags, self.timing, self.count = (Text() for _ in range(6))
        self.editor = Editor("Wording", takes_line_breaks=False)
        font = self.editor.font()
        font.setPointSizeF(font.pointSizeF() * 1.2)
        self.editor.setFont(font)
        self.boxes: list[CueBox] = []
        self.choices = [_Choice(number) for number in range(CHOICES)]
        self._cues, self._others = _Column(), _Column(*self.choices)
        for number, choice in enumerate(self.choices):
            choice.button.clicked.connect(partial(self._pick, number))
        self._wording = _Column(self.editor, self.count)
        self._names: dict[QWidget, Text] = {}
        self._lay_out()

    def show_entry(
        self, session: Session, entry: Entry, neighbours: Sequence[str], keep: Editor | None
    ) -> None:
        """`keep` is being typed in, and is left alone."""
        sentence, signature = entry.sentence, session.sheet.review.report.signature
        is_editable = session.is_editable(entry.number)
        for label, text in zip((self.before, self.after), neighbours, strict=True):
            self._quote(label, text)
        self._quote(self.source, sentence.original or sentence.source)
        self._quote(self.full, sentence.full if signature.input_lang != signature.target_lang else "")
        self._show_flags(entry)
        self.timing.say(timing_advice(session.sheet, entry))
        self._show_row(self.timing, bool(self.timing.text()))
        self._show_row(self._wording, is_editable)
        if keep is not self.editor:
            self.editor.show_text(sentence.text)
        self._show_boxes(sentence.cues, is_editable)
        self.show_draft(entry, sentence.text)
        self.show_cues(dict(zip(sentence.cues, entry.verdicts, strict=True)), session.sheet.limits, keep)
        self._show_row(self._others, bool(entry.alternatives))
        for number, choice in enumerate(self.choices):
            choice.setVisible(number < len(entry.alternatives))
            choice.button.setEnabled(is_editable)
        for choice, text in zip(self.choices, entry.alternatives, strict=False):
            choice.text.quote(word_diff(sentence.full, text).merged)
            choice.count.mark_up(_count(text, sentence.budget_chars))

    def show_draft(self, entry: Entry, text: str) -> None:
        self.cuts.quote(word_diff(entry.sentence.full, text).merged)
        self._show_row(self.cuts, text != entry.sentence.full)
        self.count.mark_up(_count(text, entry.sentence.budget_chars, " characters"))

    def show_cues(self, verdicts: Mapping[int, Verdict], limits: Limits, keep: Editor | None) -> None:
        for box in self.boxes:
            if not box.isHidden() and box.position in verdicts:
                box.show_counts(verdicts[box.position], limits)
                if box.editor is not keep:
                    box.editor.show_text(verdicts[box.position].cue.text)

    def _lay_out(self) -> None:
        """What comes and goes during typing lies below the editor, which therefore stays in place."""
        rows = {
            "Previous": self.before,
            "Source": self.source,
            "Translation": self.full,
            "Wording": self._wording,
            "Cuts": self.cuts,
            "Next": self.after,
            "Flags": self.flags,
            "On screen": self._cues,
            "Timing": self.timing,
            "Alternatives": self._others,
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 14, 18, 14)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(12)
        for row, (name, widget) in enumerate(rows.items()):
            self._names[widget] = label = Text(name, colours.MUTED, wraps=False)
            is_boxed = widget is self.flags or isinstance(widget, _Column)
            label.setContentsMargins(0, 6 * is_boxed, 0, 0)
            grid.addWidget(label, row, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
            grid.addWidget(widget, row, 1)
        grid.setColumnMinimumWidth(0, max(map(self.fontMetrics().horizontalAdvance, rows)))
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(len(rows), 1)

    def _show_row(self, widget: QWidget, is_shown: bool) -> None:
        widget.setVisible(is_shown)
        self._names[widget].setVisible(is_shown)

    def _show_boxes(self, positions: Sequence[int], is_editable: bool) -> None:
        while len(self.boxes) < len(positions):
            before = self.boxes[-1].editor if self.boxes else self.editor
            self.boxes.append(box := CueBox())
            self._cues.column.addWidget(box)
            self.setTabOrder(before, box.editor)
            self.box_added.emit(box)
        for number, box in enumerate(self.boxes):
            box.setVisible(number < len(positions))
        for box, position in zip(self.boxes, positions, strict=False):
            box.position = position
            box.editor.setReadOnly(not is_editable)

    def _show_flags(self, entry: Entry) -> None:
        colour = colours.status(entry)
        self.flags.setStyleSheet(
            f"background: {colours.wash(colour)}; border-left: 3px solid {colour.name()}; padding: 6px"
        )
        self.flags.say("\n".join(flag.reason for flag in entry.flags))
        self._show_row(self.flags, bool(entry.flags))

    def _quote(self, label: Text, text: str) -> None:
        label.quote([Piece(text)])
        self._show_row(label, bool(text))

    def _pick(self, number: int) -> None:
        self.picked.emit(number)


class _Choice(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.button, self.text, self.count = QPushButton(str(number + 1)), Text(), Text(wraps=False)
        self.button.setFixedWidth(4 * self.fontMetrics().horizontalAdvance("0"))
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setAccessibleName(f"Pick alternative {number + 1}")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(10)
        for widget in (self.button, self.text, self.count):
            row.addWidget(widget, widget is self.text)


class _Column(QWidget):
    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.column.addWidget(widget)


def _count(text: str, budget_chars: int, unit: str = "") -> str:
    chars = count_chars(text)
    return coloured(
        f"{chars} of {budget_chars}{unit}", colours.OVER if chars > budget_chars else colours.MUTED
    )
