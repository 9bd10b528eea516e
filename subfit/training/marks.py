"""Sentences with marked cuts: `{1 words}` deletes and `{2 words|shorter}` replaces, at levels 1 to 3."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import regex

from subfit.fitting.cutter.inputs import differences
from subfit.text.words import Token, tokenize

_MARK = regex.compile(r"\{([123]) |(?:\|([^{}|]*))?\}")
_MAX_REPLACED_TOKENS = 6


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


def shorter_wordings(sentences: Iterable[Marked]) -> dict[str, dict[str, list[tuple[str, int, float]]]]:
    """Per language and phrase: its replacements, each with its level and how often it was chosen."""
    levels: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    seen: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        keys = [token.key for token in sentence.tokens]
        for size in range(1, _MAX_REPLACED_TOKENS + 1):
            seen.update((sentence.lang, " ".join(keys[i : i + size])) for i in range(len(keys) - size + 1))
        for first, last, level, shorter in sentence.marks:
            if shorter and last - first < _MAX_REPLACED_TOKENS:
                phrase = " ".join(keys[first : last + 1])
                opens = not any(token.is_word for token in sentence.tokens[:first])
                if opens and not regex.match(r"I\b", shorter):
                    shorter = shorter[0].lower() + shorter[1:]
                levels[sentence.lang, phrase][shorter].append(level)
    table: dict[str, dict[str, list[tuple[str, int, float]]]] = defaultdict(dict)
    for (lang, phrase), options in levels.items():
        table[lang][phrase] = [
            (shorter, round(sum(found) / len(found)), round(len(found) / (seen[lang, phrase] + 2), 3))
            for shorter, found in sorted(options.items(), key=lambda option: -len(option[1]))[:2]
        ]
    return table
