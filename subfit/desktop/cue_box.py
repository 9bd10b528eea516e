"""One cue of the current sentence: its text as the file has it, and its counts."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from subfit.desktop import colours
from subfit.desktop.editor import Editor
from subfit.desktop.texts import Text, coloured, escaped
from subfit.report import measure
from subfit.report.changes import speed_unit
from subfit.subtitles.limits import SPEEDS, Limits
from subfit.subtitles.ttml_clock import clock_time
from subfit.text.rules import Verdict

_COUNTS_CHARS = 30


class CueBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.position = 0
        self.editor = Editor("Cue text", takes_line_breaks=True)
        self.counts = Text(wraps=False)
        self.counts.setMinimumWidth(_COUNTS_CHARS * self.fontMetrics().horizontalAdvance("0"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.editor, 1)
        row.addWidget(self.counts)

    def show_counts(self, verdict: Verdict, limits: Limits) -> None:
        cue, broken = verdict.cue, set(verdict.broken)
        speed = measure.speed(verdict, limits)
        chars = f"{measure.read_chars(verdict, limits):g} of {measure.budget_chars(verdict, limits)}"
        rate = "no time" if speed is None else f"{speed:g} {speed_unit(limits)}"
        widths = " + ".join(f"{limits.counter.width(line):g}" for line in verdict.lines)
        times = f"Cue {self.position + 1} · {clock_time(cue.start_ms)} · {cue.duration_ms / 1000:.1f} s"
        load = coloured(f"{chars} · {rate}", colours.OVER if broken & SPEEDS else colours.DONE)
        lines = coloured(widths, colours.OVER) if broken & {"line-length", "max-lines"} else escaped(widths)
        self.counts.mark_up(f"{coloured(times, colours.MUTED)}<br><b>{load}</b> · lines {lines}")
