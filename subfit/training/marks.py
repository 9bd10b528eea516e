"""Sentences with marked cuts: `{1 words}` deletes and `{2 words|shorter}` replaces, at levels 1 to 3."""

from dataclasses import dataclass
from typing import NamedTuple

import regex

from subfit.fitting.cutter.inputs import differences
from subfit.text.words import Token, tokenize

_MARK = regex.compile(r"\{([123]) |(?:\|([^{}|]*))?\}")


class Mark(NamedTuple):
    first: int  # tokens; punctuation at either end is left out
    last: int
    level: int
    shorter: str = ""


@dataclass(frozen=True)
class Marked:
    lang: str
    text: str
    tokens: list[Token]
    marks: list[Mark]
    complete: bool = True  # whatever is not marked must stay


def parse_marked(lang: str, marked: str) -> Marked:
    """Raises ValueError if the braces do not pair up."""
    text, position, opened, ranges = "", 0, [], []
    for match in _MARK.finditer(marked):
        text += marked[position : match.start()]
        position = match.end()
        if match[1]:
            opened.append((len(text), int(match[1])))
        elif opened:
            ranges.append((*opened.pop(), len(text), (match[2] or "").strip(" ,")))
        else:
            text += "}"
    text += marked[position:]
    if opened or regex.search(r"[{}|]", text):
        raise ValueError(f"unpaired marks in {marked!r}")
    tokens = tokenize(text, lang)
    marks = []
    for start, level, end, shorter in ranges:
        inside = [i for i, t in enumerate(tokens) if t.is_word and start <= t.start and t.end <= end]
        if inside:
            marks.append(Mark(inside[0], inside[-1], level, shorter))
    return Marked(lang, text, tokens, marks)


def changed_spans(before: list[Token], after: list[Token]) -> list[Mark]:
    """Where the words of two sentences differ, as level 1 marks on the first."""
    places = [index for index, token in enumerate(before) if token.is_word]
    words = [token for token in after if token.is_word]
    return [
        Mark(places[i], places[j - 1], 1, " ".join(word.text for word in words[k:m]))
        for step, i, j, k, m in differences([before[index] for index in places], words)
        if step in ("delete", "replace")
    ]
