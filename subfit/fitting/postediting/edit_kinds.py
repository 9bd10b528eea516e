"""What a new wording does to a draft: it mends the grammar, takes other words, or goes too far."""

from typing import Literal

import regex

from subfit.engine.editing import changed_words
from subfit.fitting.postediting.overlap import content
from subfit.text.wording import base_language
from subfit.text.words import tokenize

Kind = Literal["grammar", "words"]

_MOST_CHANGED = 12  # words
_MARKS = regex.compile(r"[^\w\s,'-]|(\p{L})\1{3,}")  # stops, quotes, brackets and "Aaaaah" are a choice
# Who is meant, and how politely, shows only in the sentences around.
_PERSONS = {
    "de": (
        r"d(u|ich|ir|ein\w*)",
        r"eu(ch|e?r(e[mnrs]?)?)",
        r"sie|ihnen|ihr(e[mnrs]?)?",
        r"er|ih[mn]|seine[mnrs]?",
    ),
    "fr": (r"t(u|e|oi|on|a|es)", r"vous|votre|vos", r"ils?", r"elles?"),
}


def kind_of(draft: str, new: str, lang: str) -> Kind | None:
    """None if it leaves something out, adds something, or is no longer the translator's sentence."""
    if changed_words(draft, new) > _MOST_CHANGED or _fixed(draft, lang) != _fixed(new, lang):
        return None
    lost, added = _only_in(draft, new, lang), _only_in(new, draft, lang)
    if bool(lost) != bool(added):
        return None
    return "words" if lost else "grammar"


def _fixed(text: str, lang: str) -> tuple[list[str], list[bool]]:
    persons = _PERSONS.get(base_language(lang), ())
    marks = [found[0] for found in _MARKS.finditer(text)]
    return marks, [bool(regex.search(rf"\b(?:{one})\b", text.lower())) for one in persons]


def _only_in(text: str, other: str, lang: str) -> set[str]:
    """Stems. One may have become part of a compound."""
    return {stem for stem in content(tokenize(text, lang), lang) if stem not in other.lower()}
