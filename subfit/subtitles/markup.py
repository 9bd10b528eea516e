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
# In WebVTT every "<" opens a tag, which the end of the cue closes too.
_ESCAPED_TAG = re.compile(rf"({_OVERRIDE}|<[^>]*>?)")
_MEANT_AS_TAG = re.compile(r"\{.*|<[^\s<>][^<>\n]*>")
_BRACED_TAG = re.compile(r"((?<!\\)\{[^{}]*\})")
_DRAWING_MODE = re.compile(r"\\p\s*(\d+)")

_ENTITY = re.compile(r"(&(?:#[0-9]{1,20}|#[xX][0-9a-fA-F]{1,20}|[A-Za-z][A-Za-z0-9]{1,31});?|\x00)")
_BRACED_ESCAPE = re.compile(r"(\\[hn{}])")
_BRACED_MEANINGS = {"\\h": "\u00a0", "\\n": " ", "\\{": "{", "\\}": "}"}
_BRACED_SPELLINGS = str.maketrans({"\u00a0": "\\h", "{": "\\{", "}": "\\}"})
_LIVE_BACKSLASH = re.compile(r"\\(?=[Nnh{}\n\u00a0]|$)")
_WORD_JOINER = "\u2060"  # it shows nothing, and parts what would otherwise be read as markup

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
    if cue.braced:
        return _braced_tokens(cue)
    parts = (_ESCAPED_TAG if cue.escaped else _BARE_TAG).split(cue.text)
    return [_token(part, bool(position % 2), cue) for position, part in enumerate(parts) if part]


def visible(cue: Cue) -> str:
    """The text on screen: no tags, entities resolved, line breaks kept."""
    return "".join(token.text for token in tokens(cue))


def characters(raw: str, cue: Cue) -> list[tuple[str, str]]:
    """The spelling and the look of each character in a run of the cue's text."""
    found = []
    for position, part in enumerate(_split_escapes(raw, cue)):
        seen = _meaning(part) if position % 2 else part
        found += [(char, char) for char in part] if seen == part else [(part, seen)]
    return found


def escape(text: str, cue: Cue) -> str:
    """Plain `text` as the cue's format must spell it."""
    if cue.braced:
        return _LIVE_BACKSLASH.sub(lambda match: match[0] + _WORD_JOINER, text).translate(_BRACED_SPELLINGS)
    if cue.escaped:
        # A bare ">" is legal, and marks a new speaker; only an arrow would be misread.
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace("-->", "--&gt;")
    while _BARE_TAG.search(text):
        text = _BARE_TAG.sub(lambda match: match[0][0] + _WORD_JOINER + match[0][1:], text)
    return text


def has_drawing(cue: Cue) -> bool:
    return "\\p" in cue.text and any(token.is_tag and token.raw[0] != "{" for token in _braced_tokens(cue))


def hides_text(cue: Cue) -> bool:
    """Whether a "<" that was probably meant to be seen opens a tag."""
    return "<" in cue.text and any(
        token.is_tag and not _MEANT_AS_TAG.fullmatch(token.raw) for token in tokens(cue)
    )


def count_chars(plain: str) -> int:
    """Graphemes, spaces included, without line breaks, direction marks or zero-width marks."""
    if plain.isascii():
        return len(plain) - plain.count("\n") - plain.count("\r")
    counted = _UNCOUNTED.sub("", plain)
    if max(counted, default="") < "\u0300":  # nothing below the combining marks joins a neighbour
        return len(counted)
    return sum(1 for grapheme in _GRAPHEME.findall(counted) if grapheme.strip(_JOINERS))


def _braced_tokens(cue: Cue) -> list[Token]:
    """What stands between \\p1 and \\p0 is a shape's outline, and counts as a tag."""
    found, is_drawing = [], False
    for position, part in enumerate(_BRACED_TAG.split(cue.text)):
        if position % 2 and (modes := _DRAWING_MODE.findall(part)):
            is_drawing = bool(modes[-1].strip("0"))
        if part:
            found.append(_token(part, bool(position % 2) or is_drawing, cue))
    return found


def _token(raw: str, is_tag: bool, cue: Cue) -> Token:
    if is_tag:
        return Token(raw, "", True)
    parts = _split_escapes(raw, cue)
    parts[1::2] = map(_meaning, parts[1::2])
    return Token(raw, "".join(parts), False)


def _split_escapes(raw: str, cue: Cue) -> list[str]:
    """Plain text and escapes, by turns."""
    if cue.braced:
        return _BRACED_ESCAPE.split(raw)
    return _ENTITY.split(raw) if cue.escaped else [raw]


def _meaning(spelled: str) -> str:
    return _BRACED_MEANINGS.get(spelled) or html.unescape(spelled).replace("\x00", "\ufffd")
