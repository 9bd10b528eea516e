"""Tells a cue's tags from the text that a viewer sees, and counts that text."""

import html
import re
from dataclasses import dataclass

import regex

from subfit.subtitles.cue import Cue

_OVERRIDE = r"\{(?:\\[^{}\n]*|/?[ibus])\}"
_TIMESTAMP = r"<(?:\d+:)?\d\d:\d\d\.\d{3}>"
_ATTRIBUTE = r"""[ \t]+[\w-]+[ \t]*=[ \t]*(?:"[^"<>\n]*"|'[^'<>\n]*'|[^\s<>"']+)"""
_ANNOTATED = r"<(?:v|lang|font)(?:\.[^\s<>]*)?[ \t][^<>\n]*>"
# Where a literal "<" is not escaped, "a<b and c>d" is speech, so a tag must have a tag's full shape.
_BARE_TAG = re.compile(
    rf"({_OVERRIDE}|{_TIMESTAMP}|{_ANNOTATED}|</?[A-Za-z][\w.:#-]*(?:{_ATTRIBUTE})*[ \t]*/?>)"
)
_ESCAPED_TAG = re.compile(rf"({_OVERRIDE}|<[^\s<>][^<>\n]*>)")

_UNCOUNTED = re.compile("[\n\r\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_GRAPHEME = regex.compile(r"\X")
_JOINERS = "\u200c\u200d"  # they shape the graphemes around them, so they go only after segmenting


@dataclass(frozen=True)
class Token:
    raw: str  # as the file spells it
    text: str  # what a viewer sees: "" for a tag, entities resolved otherwise
    is_tag: bool


def tokens(cue: Cue) -> list[Token]:
    """The cue's tags and the runs of text between them. Their `raw` joined is `cue.text`."""
    parts = (_ESCAPED_TAG if cue.escaped else _BARE_TAG).split(cue.text)
    return [
        Token(part, "", True) if position % 2 else Token(part, _unescape(part, cue), False)
        for position, part in enumerate(parts)
        if part
    ]


def visible(cue: Cue) -> str:
    """The text on screen: no tags, entities resolved, line breaks kept."""
    return "".join(token.text for token in tokens(cue))


def escape(text: str, cue: Cue) -> str:
    """Plain `text` as the cue's format must spell it."""
    # A bare ">" is legal in WebVTT, and marks a new speaker; only an arrow would be misread.
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("-->", "--&gt;") if cue.escaped else text


def count_chars(plain: str) -> int:
    """Graphemes, spaces included, without line breaks, direction marks or zero-width marks."""
    if plain.isascii():
        return len(plain) - plain.count("\n") - plain.count("\r")
    counted = _UNCOUNTED.sub("", plain)
    if max(counted, default="") < "\u0300":  # nothing below the combining marks joins a neighbour
        return len(counted)
    return sum(1 for grapheme in _GRAPHEME.findall(counted) if grapheme.strip(_JOINERS))


def _unescape(raw: str, cue: Cue) -> str:
    return html.unescape(raw) if cue.escaped else raw
