"""How many seeded faults the rule-based checks catch, and how often they flag a sound pair.

Seeds come from the patterns below and from the treebanks, not from the checker's word lists.
Words that the treebanks tag as proper nouns stand in for the parser's names.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from subfit.fitting.checks import Facts
from subfit.text.words import tokenize
from subfit.training.corpora import read_rows, read_text
from subfit.training.marks import Marked, parse_marked

KINDS = ("negation", "number", "name")
TRANSLATIONS = {
    "tune": [
        "free/tatoeba/test.*",
        "free/condensed/dev.*",
        "measure-only/ted_test/tst2015.*",
        "measure-only/ted_test/dev2010.*",
    ],
    "report": ["measure-only/ted_test/tst2016.*"],
}
CUTS = {"tune": "free/cuts/train.tsv.gz", "report": "free/cuts/dev.tsv.gz"}
# Per language: a negation and what is left without it, then a verb and its negated form.
NEGATIONS = {
    "en": (
        r" not\b(?! only| just)|(?<=[sdeo])n['’]t\b| never\b",
        "",
        r"\b(is|are|was|were|will)\b(?!['’]| not)",
        r"\1 not",
    ),
    "de": (
        r" nicht\b(?! nur)| nie\b|\bk(?=eine?[mnr]?\b)",
        "",
        r"\b(ist|sind|war|hat|kann)\b(?! nicht)",
        r"\1 nicht",
    ),
    "fr": (
        r"\bn(?:e |['’])((?:\w+ ){1,2})(?:pas|jamais) ",
        r"\1",
        r"(?<= )(est|était|ont)\b(?![-]| pas)",
        r"n'\1 pas",
    ),
    "es": (r"\b[Nn]o (?!s[oó]lo)", "", r"(?<![Nn]o) (es|está|son|tiene)\b", r" no \1"),
    "it": (r"\b[Nn]on (?!solo)", "", r"(?<![Nn]on) (è|sono|ha)\b", r" non \1"),
    "pt": (r"\b[Nn]ão (?!só)", "", r"(?<![Nn]ão) (é|são|tem|foi)\b", r" não \1"),
    "nl": (r" niet\b(?! alleen)| nooit\b|\bg(?=een\b)", "", r"\b(is|was|heeft|kan)\b(?! niet)", r"\1 niet"),
    "ro": (r"\b[Nn]u (?!doar|numai)", "", r"(?<![Nn]u) (este|sunt|era|are)\b", r" nu \1"),
    "ru": (r"\b[Нн]е (?!только)", "", r"(?<![Нн]е) (был[аио]?|может|будет)\b", r" не \1"),
}
NUMERALS = {
    "en": "two three four five ten twenty",
    "de": "zwei drei vier fünf zehn zwanzig",
    "fr": "deux trois quatre cinq dix vingt",
    "es": "dos tres cuatro cinco diez veinte",
    "it": "due tre quattro cinque dieci venti",
    "pt": "dois três quatro cinco dez vinte",
    "nl": "twee drie vier vijf tien twintig",
    "ro": "două trei patru cinci zece douăzeci",
    "ru": "два три четыре пять десять двадцать",
}
STRANGERS = ("Keller", "Nadia", "Robinson", "Pablo", "Ingrid", "Okafor")


class Pair(NamedTuple):
    source: str
    source_lang: str
    text: str
    lang: str


class Seed(NamedTuple):
    kind: str
    way: str
    text: str


def sound_pairs(data: Path, part: str, rows: int | None) -> Iterator[tuple[str, Pair]]:
    """Pairs with the name of their group."""
    for lang, _, marks, _ in read_rows(data / CUTS[part])[:rows]:
        marked = parse_marked(lang, marks)
        for level in (1, 2):
            if (text := _cut(marked, level)) != marked.text:
                yield f"cuts level {level}", Pair(marked.text, lang, text, lang)
    for pattern in TRANSLATIONS[part]:
        for path in sorted(data.glob(pattern)):
            source_lang, lang = path.name.split(".")[1].split("-")
            for source, text, *_ in read_rows(path)[:rows]:
                yield f"{path.parent.name} {source_lang}-{lang}", Pair(source, source_lang, text, lang)


def _cut(marked: Marked, level: int) -> str:
    text, position = "", 0
    for mark in sorted(marked.marks, key=lambda mark: (mark.first, -mark.last)):
        start = marked.tokens[mark.first].start
        if mark.level <= level and start >= position:
            text += marked.text[position:start] + mark.shorter
            position = marked.tokens[mark.last].end
    text = re.sub(r"\(\W*\)|^[\s,;:]+", "", text + marked.text[position:])
    text = re.sub(r"[\s,]+([,.])(?!\d)|[\s,]*,\s*([?!])", r"\1\2", " ".join(text.split()))
    return text[:1].upper() + text[1:] if marked.text[0].isupper() else text


@cache
def proper_nouns(data: Path, lang: str) -> frozenset[str]:
    """The capitalised words that the language's treebanks mostly tag as proper nouns."""
    votes: Counter[str] = Counter()
    for path in data.glob(f"free/ud/{lang}.*.conllu.gz"):
        for word, tag in re.findall(r"^\d+\t([^\t]+)\t[^\t]*\t(\w+)", read_text(path), re.MULTILINE):
            votes[word.capitalize()] += 1 if tag == "PROPN" else -2
    return frozenset(word for word, count in votes.items() if count > 0 and word.isalpha() and len(word) > 2)


def seeds(pair: Pair, names: list[str], rng: random.Random) -> Iterator[Seed]:
    negation, without, verb, negated = NEGATIONS[pair.lang]
    for way, pattern, new in (("drop", negation, without), ("add", verb, negated)):
        if found := list(re.finditer(pattern, pair.text)):
            match = rng.choice(found)
            yield Seed("negation", way, _put(match, match.expand(new)))
    yield from _number_seeds(pair, rng)
    yield from _name_seeds(pair, names, rng)


def _number_seeds(pair: Pair, rng: random.Random) -> Iterator[Seed]:
    numerals = NUMERALS[pair.lang].split()
    if not (found := list(re.finditer(rf"\b(?:\d+|{'|'.join(numerals)})\b", pair.text))):
        return
    match = rng.choice(found)
    old = match[0]
    if pair.text.count(old) == 1:
        yield Seed("number", "drop", _put(match, ""))
    other = (
        str(int(old) + rng.randint(1, 9)) if old.isdigit() else rng.choice([n for n in numerals if n != old])
    )
    yield Seed("number", "change", _put(match, other))
    if old.isdigit() and len(old) > 1 and old[-1] != old[-2]:
        yield Seed("number", "swap", _put(match, old[:-2] + old[-1] + old[-2]))
    gap = rng.choice(list(re.finditer(" |$", pair.text)))
    yield Seed("number", "add", _put(gap, f" {rng.randint(2, 99)} "))


def _name_seeds(pair: Pair, names: list[str], rng: random.Random) -> Iterator[Seed]:
    found = [match for name in names for match in re.finditer(rf"\b{name}\b", pair.text)]
    if not found:
        return
    match = rng.choice(found)
    name, middle = match[0], len(match[0]) // 2
    # A repeated name may go, and so may one part of a full name.
    in_full_name = re.search(
        rf"\b[A-ZА-Я][\w.]*[ -](?:\w{{2,3}} )?{name}|{name}\S*[ -](?:\w{{2,3}} )?[A-ZА-Я]", pair.source
    )
    if pair.text.count(name) == 1 and not in_full_name:
        yield Seed("name", "drop", _put(match, ""))
    letter = rng.choice([letter for letter in "aeolnr" if letter != name[middle]])
    yield Seed("name", "change", _put(match, name[:middle] + letter + name[middle + 1 :]))
    yield Seed("name", "swap", _put(match, rng.choice([other for other in STRANGERS if other != name])))


def _put(match: re.Match[str], new: str) -> str:
    return match.string[: match.start()] + new + match.string[match.end() :]


def tagged_names(data: Path, pair: Pair) -> list[str]:
    known = proper_nouns(data, pair.source_lang)
    return [token.text for token in tokenize(pair.source, pair.source_lang) if token.text in known]


def measure(
    data: Path, part: str = "report", rows: int | None = None
) -> dict[str, dict[str, tuple[int, int]]]:
    """Per setting and figure: how many, out of how many.

    A seed is caught by a flag of its own kind, and is sown only where the sound pair has no such flag.
    """
    rng = random.Random(0)
    outcomes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for group, pair in sound_pairs(data, part, rows):
        figures = outcomes["same language" if pair.lang == pair.source_lang else "across languages"]
        names = tagged_names(data, pair)
        facts = Facts(pair.source, pair.source_lang, names)
        alarms = {flag.kind for flag in facts.faults(pair.text, pair.lang)}
        figures["false alarms: any kind"].append(bool(alarms))
        figures[f"false alarms: any kind, {group}"].append(bool(alarms))
        figures["false alarms: negation, number or name"].append(not alarms.isdisjoint(KINDS))
        for kind in KINDS:
            figures[f"false alarms: {kind}"].append(kind in alarms)
        for kind, way, text in seeds(pair, names, rng):
            if kind not in alarms:
                caught = any(flag.kind == kind for flag in facts.faults(text, pair.lang))
                for figure in ("caught", f"caught: {kind}", f"caught: {kind}, {way}"):
                    figures[figure].append(caught)
    return {
        setting: {figure: (sum(found), len(found)) for figure, found in sorted(figures.items())}
        for setting, figures in outcomes.items()
    }


def show(settings: dict[str, dict[str, tuple[int, int]]]) -> None:
    for setting, figures in settings.items():
        print(f"seeded faults, {setting}")
        for figure, (count, total) in figures.items():
            print(f"  {figure:<48}{count / total:7.1%}  of {total}")
