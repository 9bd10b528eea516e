"""Reads a glossary from a CSV file, as a spreadsheet saves it in any locale."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from subfit.errors import SubfitError
from subfit.subtitles.encoding import decode
from subfit.text import language
from subfit.text.glossary import Glossary
from subfit.text.wording import base_language

MAX_BYTES = 5_000_000
MAX_TERM_CHARS = 200
_HEADINGS = re.compile(
    r"(source|target)( term| text)?|terms?|names?|original|translation|begriff|quelle|ziel|übersetzung"
    r"|terme|cible|traduction|término|traducción",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class GlossaryFile:
    path: Path
    rows: list[list[str]]
    languages: list[str | None]  # of the columns; empty unless the first row names them

    @property
    def is_for_one_language(self) -> bool:
        return not self.languages and any(row[1:2] not in ([], [""], row[:1]) for row in self.rows)

    def between(self, source_lang: str, target_lang: str) -> Glossary:
        """Within one language every term is kept, whichever column it is in."""
        if source_lang == target_lang:
            columns = [self._column(source_lang)] if self.languages else [0, 1]
            return Glossary((_cell(row, column), "") for row in self.rows for column in columns)
        source, target = (self._column(source_lang), self._column(target_lang)) if self.languages else (0, 1)
        wanted: dict[str, str] = {}
        for term, translation in ((_cell(row, source), _cell(row, target)) for row in self.rows):
            if term and wanted.setdefault(term, translation) != translation:
                raise SubfitError(f"The glossary {self.path} translates “{term}” in two ways. Keep one.")
        return Glossary(wanted.items())

    def _column(self, lang: str) -> int:
        for tags, tag in (
            (self.languages, lang),
            ([t and base_language(t) for t in self.languages], base_language(lang)),
        ):
            if tag in tags:
                return tags.index(tag)
        raise SubfitError(f"The glossary {self.path} has no column for {language.name(lang)}. Add one.")


def read_glossary(path: Path) -> GlossaryFile:
    rows = _rows(_text(path), path)
    if not rows:
        raise SubfitError(f"The glossary {path} is empty. Give one term in each row.")
    languages = [language.lookup(cell) if cell else None for cell in rows[0]]
    if len(languages) > 1 and all(languages[:2]) and languages[0] != languages[1]:
        return GlossaryFile(path, rows[1:], languages)
    return GlossaryFile(path, rows[1:] if _HEADINGS.fullmatch(rows[0][0]) else rows, [])


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SubfitError(f"Cannot read the glossary {path}: {error.strerror}; check the path.") from None
    if len(data) > MAX_BYTES:
        raise SubfitError(
            f"The glossary {path} is over {MAX_BYTES // 10**6} MB. Give this programme's terms."
        )
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SubfitError(f"The glossary {path} is a workbook. Save it as CSV UTF-8.")
    try:
        return unicodedata.normalize("NFC", decode(data, None).text.lstrip("\ufeff"))
    except SubfitError:
        raise SubfitError(f"Cannot tell the encoding of the glossary {path}. Save it as CSV UTF-8.") from None


def _rows(text: str, path: Path) -> list[list[str]]:
    """A spreadsheet quotes a cell only for its own separator, so a comma counts only if nothing else does."""

    def split(delimiter: str) -> list[list[str]]:
        rows = (
            [" ".join(cell.split()) for cell in row]
            for row in csv.reader(io.StringIO(text, None), delimiter=delimiter)
        )
        return [row for row in rows if any(row) and not row[0].lower().startswith("sep=")]

    try:
        tables = [split(delimiter) for delimiter in "\t;,"]
    except csv.Error as error:
        raise SubfitError(f"Cannot read the glossary {path}: {error}. Save it as CSV UTF-8.") from None
    rows = max(tables, key=lambda table: sum(len(row) > 1 for row in table))
    if long := next((cell for row in rows for cell in row[:2] if len(cell) > MAX_TERM_CHARS), None):
        raise SubfitError(
            f"The glossary {path} has a term of over {MAX_TERM_CHARS} characters: “{long[:30]}…”."
        )
    return rows


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""
