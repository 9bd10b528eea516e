"""The choices for a job, as keywords of the Python API."""

from collections.abc import Mapping
from inspect import signature
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

import subfit
from subfit.desktop.path_field import PathField
from subfit.jobs import profile
from subfit.subtitles.document import SUFFIXES
from subfit.text import language

JOBS = {
    "translate": "Translate, and fit each cue to its time",
    "compress": "Compress: shorten, in the same language",
    "postedit": "Post-edit: mend and fit this translation",
    "check": "Check: list the cues that break a limit",
}


class JobForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._earlier: Mapping[str, Any] = {}
        languages = dict(sorted(language.names().items(), key=lambda pair: pair[1]))
        self.job = _choice(JOBS)
        self.source = _choice({None: "Detect", **languages})
        self.target = _choice({None: "This computer's language, or else English or German", **languages})
        self.profile = _choice({None: "None", **{name: name for name in profile.shipped()}})
        self.cps = QLineEdit(placeholderText="Characters a second: the style guide's, or else 17")
        self.cps.setValidator(QRegularExpressionValidator(QRegularExpression(r"[0-9]+[.,]?[0-9]*"), self))
        self.glossary = PathField("None", "Glossaries (*.csv)")
        self.original = PathField(
            "The subtitles that it was translated from", f"Subtitles (*{' *'.join(SUFFIXES)})"
        )
        self.folder = PathField("Beside the input", None)
        self.retime = QCheckBox("Lengthen and split cues before cutting words")
        self.simplify = QCheckBox("Use plain words and short sentences throughout")
        self._fields: dict[str, tuple[str, QWidget]] = {
            "source": ("Source &file", self.original),
            "source_lang": ("&Language", self.source),
            "target_lang": ("&Into", self.target),
            "profile": ("Style &guide", self.profile),
            "cps": ("&Speed", self.cps),
            "glossary": ("Gl&ossary", self.glossary),
            "output": ("Output fol&der", self.folder),
            "retime": ("", self.retime),
            "simplify": ("", self.simplify),
        }
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setSpacing(10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for label, widget in (("&Job", self.job), *self._fields.values()):
            self._form.addRow(label, widget)
        self.job.currentIndexChanged.connect(self._show_fields)

    @property
    def command(self) -> str:
        return self.job.currentData()

    def keywords(self) -> dict[str, Any]:
        """With the earlier run's other settings, such as its model."""
        chosen = {name: _value(widget) for name, (_, widget) in self._fields.items()}
        chosen["lang"] = chosen["source_lang"]
        if self._is_same_job() and chosen["output"] == str(Path(self._earlier["output"]).parent):
            chosen["output"] = self._earlier["output"]
        return {name: value for name, value in {**self._earlier, **chosen}.items() if name in self._taken()}

    def fill(self, command: str, settings: Mapping[str, Any]) -> None:
        """With an earlier run's settings. Its output stays the same while its job and language do."""
        self._earlier = {**settings, "command": command}
        _select(self.job, command)
        for name, (_, widget) in self._fields.items():
            _set(widget, settings.get(name))
        self.folder.edit.setText(str(Path(settings["output"]).parent) if settings.get("output") else "")

    def forget(self) -> None:
        """Keeps the choices for another file, but not what is particular to the last one."""
        if self._earlier:
            self.folder.edit.clear()
            self.original.edit.clear()
            _select(self.source, None)
        self._earlier = {}

    def _is_same_job(self) -> bool:
        same_language = self.command != "translate" or self._earlier.get("target_lang") == _value(self.target)
        return (
            bool(self._earlier.get("output")) and self._earlier["command"] == self.command and same_language
        )

    def _taken(self) -> Mapping[str, object]:
        return signature(getattr(subfit, self.command)).parameters

    def _show_fields(self) -> None:
        for name, (_, widget) in self._fields.items():
            self._form.setRowVisible(widget, name == "source_lang" or name in self._taken())


def _choice(labels: Mapping[Any, str]) -> QComboBox:
    box = QComboBox()
    for value, label in labels.items():
        box.addItem(label, value)
    return box


def _select(box: QComboBox, value: str | None) -> None:
    if value and box.findData(value) < 0:  # a style guide of the user's own
        box.addItem(Path(value).name, value)
    box.setCurrentIndex(box.findData(value) if value else 0)


def _value(widget: QWidget) -> Any:
    if isinstance(widget, QComboBox):
        return widget.currentData()
    if isinstance(widget, QCheckBox):
        return widget.isChecked()
    if isinstance(widget, QLineEdit):
        return float(widget.text().replace(",", ".")) if widget.hasAcceptableInput() else None
    assert isinstance(widget, PathField)
    return widget.edit.text() or None


def _set(widget: QWidget, value: Any) -> None:
    if isinstance(widget, QComboBox):
        _select(widget, value)
    elif isinstance(widget, QCheckBox):
        widget.setChecked(bool(value))
    elif isinstance(widget, QLineEdit):
        widget.setText(f"{value:g}" if value else "")
    elif isinstance(widget, PathField):
        widget.edit.setText(value or "")
