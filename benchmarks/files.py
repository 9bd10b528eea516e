"""How well subfit reads and writes files: python benchmarks/files.py DATA_FOLDER

The folder holds cases/, real/ and formats/.
"""

import json
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cases

import subfit
from subfit.errors import SubfitError
from subfit.report.model import Report
from subfit.subtitles import ass, srt, ttml, vtt
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import SUFFIXES, Document, read
from subfit.subtitles.emphasis import runs
from subfit.subtitles.markup import visible
from subfit.subtitles.rewrite import rewrite

TIGHT_CPS = 9  # at which most cases need shortening

_NODE = re.compile(r'^\| ( *)(?:"(.*?)"|<(\w+)>)$', re.MULTILINE | re.DOTALL)


def commands(case: cases.Case, scratch: Path) -> Iterator[Callable[[], Report]]:
    yield partial(subfit.check, case.path, lang=case.lang, cps=cases.CPS)
    for cps in (cases.CPS, TIGHT_CPS):
        output = scratch / case.path.name
        yield partial(subfit.compress, case.path, lang=case.lang, cps=cps, output=output, force=True)


def subtitle_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES)


def round_trips(document: Document) -> bool:
    """Whether the bytes come back, both as a whole and from the pieces that the reader found."""
    text = document.decoded.text
    same = rewrite(document, [cue.text for cue in document.cues], document.format).document
    return same.data == document.data == text.encode(document.decoded.encoding) and all(
        slot.spell(slot.cue, slot.label) == text[slot.start : slot.end] for slot in document.layout.slots
    )


def converts(document: Document) -> bool:
    """Whether every format shows the same words."""
    texts = [cue.text for cue in document.cues]
    results = (rewrite(document, texts, each).document for each in set(SUFFIXES.values()))
    return all(_words(result) == _words(document) for result in results)


def tree_agreements(folder: Path) -> Iterator[bool]:
    """For each WebVTT cue, whether we see its tree's characters, each with the tree's emphasis."""
    for path in sorted(folder.glob("*.json")):
        expected = json.loads(path.read_text(encoding="utf-8"))
        for cue, entry in zip(read(path.with_suffix(".vtt")).cues, expected, strict=True):
            seen = [(char, letters) for text, letters in runs(cue, {}, {}) for char in text]
            yield seen == list(_tree_characters(entry["expectedTree"]))


def _words(document: Document) -> list[list[str]]:
    return [re.sub("[\u2060\x00-\x08]", "", visible(cue)).split() for cue in document.cues]


def _tree_characters(tree: str) -> Iterator[tuple[str, str]]:
    around: list[str] = []
    for indent, text, element in _NODE.findall(tree):
        around[len(indent) // 2 :] = [element]
        yield from ((char, "".join(letter for letter in "biu" if letter in around)) for char in text)


def _passes(case: cases.Case, scratch: Path) -> bool:
    try:
        for run in commands(case, scratch):
            cases.judge(case, run)
    except AssertionError as error:
        print(f"  {case.path.name}: {error}")
        return False
    return True


def _report_files(folder: Path) -> None:
    paths, documents = subtitle_files(folder), []
    for path in paths:
        try:
            documents.append(read(path))
        except SubfitError as error:
            print(f"  {error}".replace(f"{folder}/", ""))
    print(f"Files: {len(documents)} of {len(paths)} read; the others are refused as above")
    print(f"Byte-identical: {sum(map(round_trips, documents))} of {len(documents)}")
    print(f"Same words in every format: {sum(map(converts, documents))} of {len(documents)}")


def _report_times(scratch: Path) -> None:
    for suffix, file_format in {".srt": srt, ".vtt": vtt, ".ass": ass, ".ttml": ttml}.items():
        for count in (10_000, 100_000):
            text = "The night ferry number {} leaves\nwhen the tide turns."
            cues = [Cue(3000 * at, 3000 * at + 2900, text.format(at)) for at in range(count)]
            path = scratch / f"long{suffix}"
            path.write_text(file_format.compose(cues, "en"), encoding="utf-8")
            start_s = time.process_time()
            subfit.check(path, lang="en")
            print(
                f"Check of {count:,} cues in {file_format.NAME}: {time.process_time() - start_s:.1f} s of CPU"
            )


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        passed = [_passes(case, Path(scratch)) for case in cases.cases_in(folder / "cases")]
        print(f"Cases through check and compress: {sum(passed)} of {len(passed)}")
        _report_files(folder)
        trees = list(tree_agreements(folder / "formats" / "wpt-webvtt" / "cue-parsing"))
        print(f"WebVTT cue-text trees: {sum(trees)} of {len(trees)}")
        _report_times(Path(scratch))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
