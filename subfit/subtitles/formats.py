"""The formats that subfit reads and writes, and how a file's content tells which it is in."""

import re
from types import ModuleType

from subfit.errors import SubfitError
from subfit.subtitles import ass, srt, ssa, ttml, vtt
from subfit.subtitles.lines import INVISIBLE, split_lines

# Each has NAME, parse and compose; BLANK, a cue in its spelling; and TAGS, those of each kind of emphasis.
SUFFIXES: dict[str, ModuleType] = {
    ".srt": srt,
    ".vtt": vtt,
    ".ass": ass,
    ".ssa": ssa,
    ".ttml": ttml,
    ".dfxp": ttml,
}

_OPENING_CHARS = 10_000
_XML = re.compile(r"<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?tt[\s>])")
_SUBSTATION = re.compile(r"(?:^|[\r\n])\[(?:script info|v4\+? styles|events)\][ \t]*[\r\n]", re.IGNORECASE)
_VERSION_4 = re.compile(r"ScriptType: *v4\.00(?!\+)|\[V4 Styles\]", re.IGNORECASE)
_OTHERS = {
    "SBV (YouTube)": re.compile(r"\d+:\d\d:\d\d\.\d{3},\d+:\d\d:\d\d\.\d{3}$"),
    "SubViewer": re.compile(r"\d\d:\d\d:\d\d\.\d\d,\d\d:\d\d:\d\d\.\d\d$"),
    "MicroDVD": re.compile(r"\{\d+\}\{\d*\}"),
    "SAMI": re.compile(r"<SAMI", re.IGNORECASE),
    "Scenarist (SCC)": re.compile(r"Scenarist_SCC"),
    "LRC": re.compile(r"\[\d+:\d\d\.\d+\]"),
    "JSON": re.compile(r'\[?\s*\{\s*(?:"|$)'),
}


def detect(source: str) -> ModuleType:
    opening = source.lstrip(INVISIBLE + "\r\n")[:_OPENING_CHARS]
    if not opening:
        raise SubfitError("it is empty; give a file with cues.")
    if opening.startswith(vtt.SIGNATURE):
        return vtt
    if _XML.match(opening):
        return ttml
    if (heading := _SUBSTATION.search(opening)) and "-->" not in opening[: heading.start()]:
        return ssa if _VERSION_4.search(opening) else ass
    return srt


def without_cues(source: str, file_format: ModuleType) -> SubfitError:
    """Why no cue was found."""
    if file_format is not srt:
        return SubfitError(
            f"it starts as {file_format.NAME} but has no cue with text; give a file with cues."
        )
    lines = [line for line in split_lines(source[:_OPENING_CHARS]) if line.bare]
    for line in lines:
        for name, pattern in _OTHERS.items():
            if pattern.match(line.bare):
                return SubfitError(
                    f"line {line.number} shows that it is {name}, which subfit does not read;"
                    " convert it to SRT first, in a subtitle editor."
                )
    start = f", and line {lines[0].number} is {lines[0].bare[:40]!r}" if lines else ""
    return SubfitError(f"no line holds a cue's times{start}; give an SRT, WebVTT, ASS, SSA or TTML file.")
