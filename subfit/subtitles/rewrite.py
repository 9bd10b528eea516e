"""A document with new cue text or times, in its own format or another."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from types import ModuleType

from subfit.errors import SubfitError
from subfit.subtitles import srt
from subfit.subtitles.convert import convert, losses
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import Document, parse
from subfit.subtitles.markup import visible

_ROUNDING_MS = 100  # a format may count in hundredths of a second, or in frames
_NOT_LETTERS = re.compile(r"\W+")


@dataclass(frozen=True)
class Rewritten:
    document: Document  # read back from the new bytes
    notes: tuple[str, ...] = ()


def rewrite(document: Document, texts: Sequence[str], file_format: ModuleType, lang: str = "") -> Rewritten:
    """Give each cue its text from `texts`, which are in `lang`.

    In the document's own format nothing else changes, unless it declares another language.
    """
    cues = [replace(cue, text=text) for cue, text in zip(document.cues, texts, strict=True)]
    if file_format is not document.format:
        converted = convert(document, cues, file_format)
        written = _read_back(file_format.compose(converted, lang), "utf-8", converted)
        return Rewritten(written, losses(document, cues, written))
    if tuple(cues) == document.cues:
        return Rewritten(document)
    content, encoding = _spliced(document, [[cue] for cue in cues]), document.decoded.encoding
    try:
        return _in_language(_read_back(content, encoding, cues), lang)
    except UnicodeEncodeError as error:
        result = _in_language(_read_back(content, "utf-8", cues), lang)
        note = f"Written as UTF-8, because {encoding} has no {content[error.start]!r}."
        return replace(result, notes=(note, *result.notes))


def retime(document: Document, changes: Mapping[int, Sequence[Cue]]) -> Document:
    """Replace the cue at each position by one with other times, or by several that inherit its settings.

    Times are rounded to what the file counts in: hundredths of a second in ASS, and perhaps frames in TTML.
    """
    if not changes:
        return document
    groups = [changes.get(position, [cue]) for position, cue in enumerate(document.cues)]
    cues = [cue for group in groups for cue in group]
    return _read_back(_spliced(document, groups), document.decoded.encoding, cues)


def _spliced(document: Document, groups: Sequence[Sequence[Cue]]) -> str:
    """The document's text, with each slot holding its group of cues."""
    source, labels = document.decoded.text, _labels(document, groups)
    parts, copied = [], 0
    for slot, group in zip(document.layout.slots, groups, strict=True):
        spelled = [slot.spell(cue, next(labels)) for cue in group]
        parts += [source[copied : slot.start], slot.separator.join(spelled)]
        copied = slot.end
    return "".join(parts) + source[copied:]


def _labels(document: Document, groups: Sequence[Sequence[Cue]]) -> Iterator[str | None]:
    """One for each new cue. SRT numbers stay in sequence if they were; otherwise a cue keeps its label."""
    old = [slot.label for slot in document.layout.slots]
    if document.format is srt:
        for first in (0, 1):
            if all(label == str(number) for number, label in enumerate(old, first)):
                yield from map(str, count(first))
    taken = set(old)
    unused = (label for label in map(str, count(len(old) + 1)) if label not in taken)
    for label, group in zip(old, groups, strict=True):
        yield label
        for _ in group[1:]:
            if label is None or document.format is srt:
                yield label and next(unused)
            else:
                fresh = next(name for n in count(2) if (name := f"{label}-{n}") not in taken)
                taken.add(fresh)
                yield fresh


def _in_language(document: Document, lang: str) -> Rewritten:
    """The document, declaring `lang` wherever it declared its main language."""
    declared = document.layout.languages
    old = declared[0][1] if declared else ""
    if not lang or not old or old.lower().partition("-")[0] == lang.lower().partition("-")[0]:
        return Rewritten(document)
    source, parts, copied = document.decoded.text, [], 0
    for offset, code in declared:
        if code == old:
            parts += [source[copied:offset], lang]
            copied = offset + len(code)
    written = _read_back("".join(parts) + source[copied:], document.decoded.encoding, document.cues)
    return Rewritten(written, (f"The language that the file declares is now {lang}, not {old}.",))


def _read_back(content: str, encoding: str, cues: Sequence[Cue]) -> Document:
    try:
        written = parse(content.encode(encoding), "the result", encoding)
    except SubfitError as error:
        raise SubfitError(f"Nothing was written. {error}") from None
    for number, (cue, found) in enumerate(zip(cues, [*written.cues, None], strict=False), 1):
        if found is None or not _is_same(cue, found):
            raise SubfitError(
                f"Nothing was written, since part of cue {number} would be read as a timing line or a tag;"
                " reword it."
            )
    return written


def _is_same(cue: Cue, found: Cue) -> bool:
    if max(abs(cue.start_ms - found.start_ms), abs(cue.end_ms - found.end_ms)) > _ROUNDING_MS:
        return False
    return cue.text == found.text or _NOT_LETTERS.sub("", visible(cue)) == _NOT_LETTERS.sub(
        "", visible(found)
    )
