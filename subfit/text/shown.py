"""A cue as the characters on screen, each with its spelling, and the invisible marks between them."""

import re
from dataclasses import dataclass, replace

from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import characters, tokens

_DIRECTION = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_DIRECTION_MARK = re.compile(f"[{_DIRECTION}]")
_STYLE = r"<(?:[ibus]|font[^<>]*|c(?:\.[^<>]*)?|(?:\w+:)?span[^<>]*(?<!/))>"
_LINE_OPENING = re.compile(rf"(?:{_STYLE}|[{_DIRECTION}])*", re.IGNORECASE)
_CLOSING_BACKWARDS = re.compile(rf"(?:>[\w:]+/<|[{_DIRECTION}])*")
_OVERRIDES = re.compile(r"(?:\{\\[^{}\n]*\})*")


@dataclass(frozen=True)
class LineTags:
    """Marks that wrap every line of a cue, and so wrap its new lines too."""

    head: str = ""  # override tags before the first line's marks
    opening: str = ""
    closing: str = ""

    def wrap(self, lines: list[str]) -> str:
        return self.head + "\n".join(self.opening + line + self.closing for line in lines)


@dataclass(frozen=True)
class Shown:
    cue: Cue
    plain: str
    spellings: tuple[str, ...]  # of each character of `plain`
    hidden: dict[int, list[str]]  # tags and direction marks, by the offset of the character after them
    line_tags: LineTags


def show(cue: Cue) -> Shown:
    """A fixed cue shows nothing that may be changed."""
    line_tags, text = _lift_line_tags("" if cue.is_fixed else cue.text)
    chars: list[str] = []
    spellings: list[str] = []
    hidden: dict[int, list[str]] = {}
    for token in tokens(replace(cue, text=text)):
        for raw, seen in [(token.raw, "")] if token.is_tag else characters(token.raw, cue):
            if not seen or _DIRECTION_MARK.fullmatch(seen):
                hidden.setdefault(len(chars), []).append(raw)
            else:
                chars += seen
                spellings += [raw, *[""] * (len(seen) - 1)]
    return Shown(cue, "".join(chars), tuple(spellings), hidden, line_tags)


def _lift_line_tags(text: str) -> tuple[LineTags, str]:
    head = _prefix(_OVERRIDES, text)
    lines = [line.strip() for line in text[len(head) :].split("\n")]
    wrappers = {(_prefix(_LINE_OPENING, line), _prefix(_CLOSING_BACKWARDS, line[::-1])) for line in lines}
    opening, closing_backwards = min(wrappers)
    closing = closing_backwards[::-1]
    insides = [line[len(opening) : len(line) - len(closing)] for line in lines]
    # A tag runs on over a new line break by itself; a direction mark does not.
    wraps_lines = len(lines) > 1 or "<" not in opening
    is_closed = opening.count("<") == closing.count("<") and not any("</" in inside for inside in insides)
    if (
        opening
        and len(wrappers) == 1
        and all(insides)
        and wraps_lines
        and (is_closed or "<" not in opening + closing)
    ):
        return LineTags(head, opening, closing), "\n".join(insides)
    return LineTags(), text


def _prefix(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""
