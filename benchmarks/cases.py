"""What a right result is for each of the hard subtitle cases. A wrong one raises AssertionError."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from subfit.errors import SubfitError
from subfit.report.model import Report
from subfit.subtitles.document import Document, parse, read
from subfit.subtitles.markup import tokens, visible
from subfit.subtitles.rewrite import rewrite
from subfit.text.script import read_script

CPS = 15
REFUSED = {"damaged-timing-line.srt": "line 6 has unreadable", "other-format-named-srt.srt": "line 1 .* SBV"}

_LANGUAGES = {"french": "fr", "romanian": "ro", "right": "ar", "utf16": "de"}
# The cues of each sentence, counted from 1.
_SENTENCES = {
    "sentence-across-cues.srt": "1-2-3 4",
    "empty-cue-in-the-middle.srt": "1 3 5",
    "sentence-across-two-lines.srt": "1 2",
    "all-caps.srt": "1 2 3 4",
    "several-sentences-in-a-cue.srt": "1 1 1 2 2",
    "numbers.srt": "3 4",
    "two-speakers-with-dashes.srt": "1 1 2 2 2 3 3",
    "blank-line-inside-cue.srt": "1 2",
    "overlapping-and-unordered.srt": "1 2 3 4",
    "rolling-auto-captions.vtt": "1-3",
    "repeated-lines.srt": "1 2 3 4 5 6 7",
}
_TOO_FAST = {
    "tags-do-not-count.srt": [],
    "exactly-at-the-limit.srt": [2, 3],
    "right-to-left.srt": [],
    "rolling-auto-captions.vtt": [],
    "zero-and-negative-duration.srt": [2, 3, 4],
}
_LETTERS = {"french-cp1252.srt": "œ€’…", "romanian-cp1250.srt": "şţă", "utf8-one-late-accent.srt": "é"}
_NOTES = {
    "french-cp1252.srt": "a guess",
    "romanian-cp1250.srt": "a guess",
    "rolling-auto-captions.vtt": "rolling",
    "stray-text-between-cues.vtt": "line 6",
}
# Dashes, arrows and names that open a line; brackets, symbols and direction marks.
_FRAMING = re.compile(r"^(?:[-–] ?|>> |[A-Z]+:)|[][()♪🏆\u200f\u202b\u202c]", re.MULTILINE)


@dataclass(frozen=True)
class Case:
    path: Path
    cues: int

    @property
    def lang(self) -> str:
        return _LANGUAGES.get(self.path.name.split("-")[0], "en")


def cases_in(folder: Path) -> list[Case]:
    rows = re.findall(r"\| `(\S+)` \|.*?\| (\d+) \|", (folder / "README.md").read_text(encoding="utf-8"))
    return [Case(folder / name, int(cues)) for name, cues in rows]


def judge(case: Case, run: Callable[[], Report]) -> None:
    """`run` checks, compresses or translates the case."""
    name = case.path.name
    try:
        report = run()
    except SubfitError as error:
        assert name in REFUSED and re.search(REFUSED[name], str(error)), error
        return
    assert name not in REFUSED, "it was not refused"
    source = read(case.path)
    assert len(source.cues) == len(report.cues) == case.cues, "the number of cues"
    assert _NOTES.get(name, "") in " ".join(report.notes), report.notes
    assert all(cue.flags for cue in report.cues if cue.broken), "a broken limit is not flagged"
    if report.output:
        _judge_written(source, parse(report.output.read_bytes(), name, _encoding(source, report)))
    else:
        _judge_reading(case, source, report)


def _encoding(source: Document, report: Report) -> str:
    return "utf-8" if any("Written as UTF-8" in note for note in report.notes) else source.decoded.encoding


def _judge_reading(case: Case, source: Document, report: Report) -> None:
    name = case.path.name
    assert set(_LETTERS.get(name, "")) <= set(source.running_text), "letters were misread"
    if name in _TOO_FAST:
        assert [cue.number for cue in report.cues if "cps" in cue.broken] == _TOO_FAST[name], "speeds"
    if name in _SENTENCES:
        sentences = read_script(source.cues, case.lang).sentences
        found = " ".join("-".join(str(cue + 1) for cue in sentence.cues) for sentence in sentences)
        assert found == _SENTENCES[name], found


def _judge_written(source: Document, written: Document) -> None:
    texts = [cue.text for cue in source.cues]
    undone, tidied = (rewrite(each, ["x"] * len(texts), each.format).document for each in (written, source))
    assert undone.decoded.text == tidied.decoded.text, "something other than cue text changed"
    for old, new in zip(source.cues, written.cues, strict=True):
        before, after = visible(old), visible(new)
        assert [t.raw for t in tokens(new) if t.is_tag] == [t.raw for t in tokens(old) if t.is_tag], new.text
        assert _FRAMING.findall(after) == _FRAMING.findall(before), new.text
        assert bool(after.strip()) == bool(before.strip()), new.text
        assert after.isupper() or not before.isupper(), new.text
        assert len(after) <= 2 * len(before) + 10, new.text
        assert new == old or any(map(str.isalpha, before)), new.text
        assert _digits(before) <= _digits(after) or "p.m." in before, new.text  # 5 p.m. may become 17


def _digits(text: str) -> set[str]:
    return set(re.findall(r"\d", text))
