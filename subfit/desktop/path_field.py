"""A path that can be typed or browsed for."""

from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QPushButton, QWidget


class PathField(QWidget):
    def __init__(self, when_empty: str, file_filter: str | None) -> None:
        """Without a filter it asks for a folder."""
        super().__init__()
        self._filter = file_filter
        self.edit = QLineEdit(placeholderText=when_empty, clearButtonEnabled=True)
        self.setFocusProxy(self.edit)
        browse = QPushButton("Choose…")
        browse.clicked.connect(self._browse)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.edit)
        row.addWidget(browse)

    def _browse(self) -> None:
        if self._filter:
            path, _ = QFileDialog.getOpenFileName(self, dir=self.edit.text(), filter=self._filter)
        else:
            path = QFileDialog.getExistingDirectory(self, dir=self.edit.text())
        if path:
            self.edit.setText(path)
