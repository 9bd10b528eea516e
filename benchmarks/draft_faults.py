"""Seeds faults into a real translation, by its own patterns and not by the checker's word lists."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from faults import NEGATIONS

from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import visible

# A term, its usual translation, and another that a draft might have.
TERMS = {
    "de": "layer Ebene Schicht, circle Kreis Ring, bone Knochen Gelenk, potion Trank Saft, world Welt Erde,"
    " animation Animation Bewegung, tool Werkzeug Gerät",
    "fr": "layer calque niveau, circle cercle rond, model modèle système, potion potion boisson,"
    " text texte contenu, sentence phrase formule, tool outil instrument",
    "ro": "identity identitate persoană, data date informații",
}
SEEDS_OF_A_KIND = 3  # in each file
SPACING_CUES = 2


@dataclass(frozen=True)
class Files:
    lang: str
    source: Sequence[Cue]
    draft: Sequence[Cue]

    def said(self, at: int) -> str:
        """The source's text, if it has a cue with the same times."""
        cue = self.draft[at] if at < len(self.draft) else Cue(-9999, 0, "")
        same = (c for c in self.source if abs(c.start_ms - cue.start_ms) + abs(c.end_ms - cue.end_ms) < 400)
        return next(map(visible, same), "")

    def during(self, at: int) -> str:
        cue = self.draft[at]
        return " ".join(
            visible(c) for c in self.source if c.start_ms < cue.end_ms and cue.start_ms < c.end_ms
        )

    @property
    def terms(self) -> list[list[str]]:
        return [entry.split() for entry in TERMS[self.lang].split(",")]


Texts = dict[int, str] | None  # the seeded cues


def _is_translated(files: Files, at: int) -> bool:
    said = files.said(at)
    return len(said.split()) >= 3 and said[0] not in "[(" and words(said) != words(files.draft[at].text)


def emptied(files: Files, at: int, _: random.Random) -> Texts:
    return {at: ""} if _is_translated(files, at) else None


def untranslated(files: Files, at: int, _: random.Random) -> Texts:
    return {at: files.said(at)} if _is_translated(files, at) else None


def shifted(files: Files, at: int, chance: random.Random) -> Texts:
    """A cue's text joins the cue before it. In half of the cases the next two cues follow it up."""
    count = chance.choice((2, 4))
    if not all(_is_translated(files, each) for each in range(at, at + count)):
        return None
    first, second, *rest = (cue.text for cue in files.draft[at : at + count])
    return dict(enumerate([f"{first} {second}", *rest, ""], at))


def spilled(files: Files, at: int, _: random.Random) -> Texts:
    """The last sentence of a cue opens the next one."""
    found = re.fullmatch(r"(?s)([^<]+\w[.?!])\s([A-Z]\S*(?:\s\S+){2,}[.?!])", files.draft[at].text)
    if found and _is_translated(files, at) and _is_translated(files, at + 1):
        return {at: found[1], at + 1: f"{found[2]} {files.draft[at + 1].text}"}
    return None


def wrong_number(files: Files, at: int, chance: random.Random) -> Texts:
    text = files.draft[at].text
    for found in re.finditer(r"\b\d+\b", text):
        if re.search(rf"\b{found[0]}\b", files.during(at)) and "<" not in text:
            return {at: f"{text[: found.start()]}{int(found[0]) + chance.randint(2, 9)}{text[found.end() :]}"}
    return None


def wrong_name(files: Files, at: int, chance: random.Random) -> Texts:
    """Another name, or a wrong letter. A name never has a small letter in either file's text."""
    text, script = files.draft[at].text, " ".join(map(visible, (*files.source, *files.draft)))
    for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{3,}\b", files.during(at)):
        if re.search(rf"\b{name}\b", text) and not re.search(rf"\b{name.lower()}\b", script):
            misspelt = name[:2] + ("o" if name[2] != "o" else "a") + name[3:]
            other = chance.choice([misspelt, chance.choice(["Martin", "Sandra", "Viktor", "Helena"])])
            return {at: re.sub(rf"\b{name}\b", other, text, count=1)}
    return None


def lost_negation(files: Files, at: int, _: random.Random) -> Texts:
    pattern, rest = NEGATIONS[files.lang][:2]
    text, count = re.subn(pattern, rest, files.draft[at].text, count=1)
    return {at: text} if count and re.search(NEGATIONS["en"][0] + r"|\bno \w", files.during(at)) else None


def loop(files: Files, at: int, chance: random.Random) -> Texts:
    found = re.search(rf"(?: [\w']+){{{chance.randint(1, 3)}}}(?=\W*$)", text := files.draft[at].text)
    return found and {at: text[: found.end()] + found[0] * chance.randint(3, 5) + text[found.end() :]}


def missed_term(files: Files, at: int, _: random.Random) -> Texts:
    for term, wanted, other in files.terms:
        text, count = re.subn(rf"\b{wanted}\b", other, files.draft[at].text)
        if count and re.search(rf"\b{term}\b", files.during(at)):
            return {at: text}
    return None


# The scarcest chances come first.
SEEDERS: dict[str, Callable[[Files, int, random.Random], Texts]] = {
    "number": wrong_number,
    "name": wrong_name,
    "negation": lost_negation,
    "glossary": missed_term,
    "shifted sentence": spilled,
    "shifted cues": shifted,
    "missing": emptied,
    "untranslated": untranslated,
    "loop": loop,
}


def seeds(files: Files, chance: random.Random) -> Iterator[tuple[str, dict[int, str]]]:
    taken: set[int] = set()
    for kind, seeder in SEEDERS.items():
        count = 0
        for at in chance.sample(range(len(files.draft)), len(files.draft)):
            if count < SEEDS_OF_A_KIND and (texts := seeder(files, at, chance)) and taken.isdisjoint(texts):
                taken.update(range(min(texts) - SPACING_CUES, max(texts) + SPACING_CUES + 1))
                count += 1
                yield kind, texts


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
