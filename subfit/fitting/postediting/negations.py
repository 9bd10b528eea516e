"""Puts a lost negation back, at the place where a new translation has it."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import product

from subfit.fitting.checks.markers import negation_fault
from subfit.fitting.checks.passage import Passage
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.findings import Fault, mended, quoted
from subfit.fitting.postediting.overlap import clause, content, partners
from subfit.fitting.results import Flag
from subfit.text.words import Token, tokenize

_SAME_CLAUSE = 0.66  # share of content words in common


def lost_negation(both: Comparison, couple: Couple, text: str) -> str | None:
    """The reason, unless the negation may have moved to a neighbouring sentence."""
    source, draft = both.passages(couple.source, text)
    if not couple.is_related or len(_negations(source)) <= len(_negations(draft)):
        return None
    around = both.passages(couple.source_around, couple.draft_around)
    has_moved = not couple.is_exact and len(_negations(around[1])) > len(_negations(around[0]))
    return None if has_moved else negation_fault(source, draft)


def check_negation(both: Comparison, couple: Couple, text: str, translations: Sequence[str]) -> Fault | None:
    if not (reason := lost_negation(both, couple, text)):
        return None
    if _is_bounded(Passage(couple.source, both.source.lang)):
        return Fault(Flag("negation", reason))
    lang = both.draft.lang
    literal = content(tokenize(" ".join([*translations, couple.source]), lang), lang)
    for way, new in product((_negated, _with_clause), translations):
        mend = way(Passage(text, lang), Passage(new, lang), literal)
        is_whole = mend and mend.count("\n") == text.count("\n")
        if mend and is_whole and not negation_fault(*both.passages(couple.source, mend)):
            return Fault(mended("negation", f"the draft had lost a negation: {quoted(text)}"), mend)
    return Fault(Flag("negation", reason))


def _is_bounded(source: Passage) -> bool:
    keys = {token.key for at in _places(source) for token in clause(source.tokens, at)}
    return not keys.isdisjoint(_listed("bounds", source.lang))


def _negated(draft: Passage, new: Passage, literal: set[str]) -> str | None:
    """Only among a literal translation's words: "I hate it" must not get the "not" of "I do not like it"."""
    same, text = partners(new.tokens, draft.tokens), draft.text
    missing = [at for at in _places(new) if at not in same]
    for at in reversed(missing):
        place = _place_for(at, same, new.tokens)
        if place is None or not content(clause(draft.tokens, place), draft.lang) <= literal:
            return None
        text = _inserted(text, draft.tokens, place, new.tokens, at)
    return text if missing else None


def _with_clause(draft: Passage, new: Passage, literal: set[str]) -> str | None:
    """The new translation's negated clause, in place of the draft's one that has the same words."""
    places = _places(new)
    theirs = clause(new.tokens, places[0]) if places else []
    wanted = content([token for token in theirs if token.key not in _negations(new)], new.lang)
    for at, token in enumerate(draft.tokens):
        if token.key[:1].isalnum() and (own := clause(draft.tokens, at))[0] is token:
            had = content(own, draft.lang)
            if had and had <= literal and len(had & wanted) >= _SAME_CLAUSE * len(had | wanted):
                words = new.text[theirs[0].start : theirs[-1].end]
                is_like = bool(token.start) == bool(theirs[0].start) or token.text == theirs[0].text
                return draft.text[: token.start] + words + draft.text[own[-1].end :] if is_like else None
    return None


def _place_for(at: int, same: dict[int, int], tokens: Sequence[Token]) -> int | None:
    """The draft's token that it goes before. A shared word next to it shows that; a full stop does not."""
    if at + 1 in same and tokens[at + 1].is_word:
        return same[at + 1]
    return same[at - 1] + 1 if at - 1 in same and tokens[at - 1].is_word else None


def _inserted(text: str, old: Sequence[Token], place: int, tokens: Sequence[Token], at: int) -> str:
    word = tokens[at].key
    if place == len(old) or not old[place].is_word:
        return f"{text[: old[place - 1].end]} {word}{text[old[place - 1].end :]}"
    start = end = old[place].start
    spelt = word if word.endswith("'") else f"{word} "
    before = old[place - 1] if place else None
    if old[place].key == word[1:]:  # "ein" becomes "kein"
        spelt = word[0]
    elif before and before.key == word[1:]:
        start = before.start
    elif before and before.end == start and before.is_word and at:  # "c'est" becomes "ce n'est"
        start, spelt = before.start, f"{tokens[at - 1].key} {spelt}"
    if not text[:start].rpartition("\n")[2] and text[start].isupper():
        return text[:start] + spelt.capitalize() + text[end].lower() + text[end + 1 :]
    return text[:start] + spelt + text[end:]


def _negations(passage: Passage) -> list[str]:
    return passage.find("negation") or passage.find("concord")


def _places(passage: Passage) -> list[int]:
    keys = {*" ".join(_negations(passage)).split(), *_listed("first_halves", passage.lang)}
    return [at for at, key in enumerate(passage.keys) if key in keys]


@cache
def _listed(name: str, lang: str) -> list[str]:
    table = tomllib.loads(files(__package__).joinpath("negations.toml").read_text(encoding="utf-8"))
    return table[name].get(lang, "").split()
