"""The file beside an output that holds its report and a person's work on it."""

import base64
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from subfit.errors import SubfitError
from subfit.jobs.atomic import write_atomically
from subfit.report import json_file
from subfit.report.model import Report
from subfit.report.records import build

SUFFIX = ".subfit"
REVIEW_VERSION = 1


@dataclass(frozen=True)
class Decision:
    """What a person made of a sentence."""

    source: str  # as it read when they decided
    text: str
    accepted: bool = False
    locked: bool = False
    edited: bool = False

    @property
    def is_kept(self) -> bool:
        """A rerun leaves its wording alone."""
        return self.locked or self.edited


@dataclass(frozen=True)
class Work:
    decisions: dict[int, Decision] = field(default_factory=dict)  # by position in the report's sentences
    texts: dict[int, str] = field(default_factory=dict)  # of the cues that differ from the report's
    strays: tuple[Decision, ...] = ()  # kept sentences whose source is no longer in the input
    saved: str = ""  # the output's bytes as last written or read, in base64
    encoding: str = "utf-8"
    edited_elsewhere: bool = False  # so the output may hold changes that a rerun would not repeat
    settings: dict[str, Any] = field(default_factory=dict)  # the run's keywords, to offer them again

    @property
    def kept(self) -> list[Decision]:
        return [*(each for each in self.decisions.values() if each.is_kept), *self.strays]

    @property
    def saved_data(self) -> bytes:
        return base64.b64decode(self.saved)

    def with_saved(self, data: bytes, encoding: str) -> "Work":
        return replace(self, saved=base64.b64encode(data).decode(), encoding=encoding)


@dataclass(frozen=True)
class Review:
    report: Report  # as the run left it
    work: Work

    @property
    def cue_texts(self) -> list[str]:
        return [self.work.texts.get(at, cue.text) for at, cue in enumerate(self.report.cues)]

    def sentence_text(self, number: int) -> str:
        return (self.work.decisions.get(number) or self.report.sentences[number]).text


class ReviewFile:
    """Knows what it last read or wrote, and so never replaces what another window or run has written."""

    def __init__(self, output: Path) -> None:
        self.output, self.path = output, beside(output)
        self._seen: bytes | None = None
        self._encoded: tuple[Report, bytes] | None = None

    def read(self) -> Review | None:
        self._seen = self._on_disk()
        if self._seen is None:
            return None
        content = json_file.parse(self._seen, self.path)
        if content.get("review_version") != REVIEW_VERSION:
            raise SubfitError(f"{self.path} is not a review file that this subfit knows; upgrade subfit.")
        with json_file.reading(self.path):
            [report], work = json_file.reports_in(content), build(Work, content["review"])
            json_file.check_positions(work.decisions, report.sentences)
            json_file.check_positions(work.texts, report.cues)
            base64.b64decode(work.saved, validate=True)
        source = Path(os.path.normpath(self.path.parent / report.input))
        return Review(replace(report, input=source, output=self.output), work)

    def is_stale(self) -> bool:
        return self._on_disk() != self._seen

    def check_unchanged(self) -> None:
        if self.is_stale():
            raise SubfitError(f"Another window or run changed {self.path} meanwhile; try again.")

    def write(self, review: Review) -> None:
        work = _json({"review_version": REVIEW_VERSION, "review": asdict(review.work)})
        data = b"%s,\n%s\n" % (work.removesuffix(b"}"), self._report_json(review.report).removeprefix(b"{"))
        self.check_unchanged()
        try:
            write_atomically(self.path, data, like=self.output)
        except OSError as error:
            raise SubfitError(f"Cannot write {self.path}: {error.strerror}; put that right.") from None
        self._seen = data

    def set_aside(self) -> Path:
        """Gives the file a name of its own, so that another can take its place."""
        number = 1
        while os.path.lexists(aside := self.path.with_name(f"{self.output.name}.{number}{SUFFIX}")):
            number += 1
        try:
            self.path.rename(aside)
        except OSError as error:
            raise SubfitError(f"Cannot rename {self.path}: {error.strerror}; put that right.") from None
        self._seen = None
        return aside

    def _report_json(self, report: Report) -> bytes:
        """Encoded once: the report is nearly all of the file, and the file is written at every edit."""
        if not self._encoded or self._encoded[0] is not report:
            movable = replace(report, input=self._relative(report.input), output=Path(self.output.name))
            self._encoded = report, _json(json_file.content([movable], []))
        return self._encoded[1]

    def _relative(self, path: Path) -> Path:
        try:
            return Path(os.path.relpath(path, self.path.parent))
        except ValueError:  # on another drive
            return path.absolute()

    def _on_disk(self) -> bytes | None:
        return json_file.read(self.path) if os.path.lexists(self.path) else None


def beside(output: Path) -> Path:
    return output.with_name(output.name + SUFFIX)


def _json(content: dict[str, Any]) -> bytes:
    return json_file.encode(content, indent=None).rstrip()
