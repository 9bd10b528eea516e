"""Small words that turn a sentence's truth: negations, conditions and hedges."""

import re
from collections import Counter

from subfit.fitting.checks.passage import Passage
from subfit.text.function_words import function_words

# A hedge may be swapped for another of its own list only: "at least" is not "at most".
_HEDGES = ("doubt", "roughly", "barely", "at_least", "at_most", "only")
_PAUSE = re.compile(r" [,.;:!?…—–]+(?= )")


def negation_fault(source: Passage, result: Passage) -> str | None:
    same = source.lang == result.lang
    if not (same or (source.has_list("like_negation") and result.has_list("like_negation"))):
        return None
    before, after = _negations(source), _negations(result)
    if same:
        before, after = before + source.find("privative"), after + result.find("privative")
    if len(before) > len(after) and _lacks_negation(result, source):
        return f'The negation "{_missing(before, after)}" is lost.'
    if len(after) > len(before) and _lacks_negation(source, result):
        return f'The negation "{_missing(after, before)}" is not in the source.'
    return None


def half_pair_fault(source: Passage, result: Passage) -> str | None:
    """ "Not only" needs its other half. With none in the source, it is all that says that there is more."""
    if not (opening := source.find("not_only")):
        return None
    if source.find("but_also") and result.find("not_only") and not result.find("but_also"):
        return f'What follows "{opening[0]}" is lost.'
    if source.lang == result.lang and not (source.find("but_also") or result.find("not_only")):
        return f'The negation "{opening[0]}" is lost.'
    return None


def condition_fault(source: Passage, result: Passage) -> str | None:
    word = _lost("condition", source, result)
    return word and f'The condition "{word}" is lost.'


def hedge_fault(source: Passage, result: Passage) -> str | None:
    word = next(filter(None, (_lost(name, source, result) for name in _HEDGES)), None)
    return word and f'The qualifier "{word}" is lost.'


def _negations(passage: Passage, line: str | None = None) -> list[str]:
    """One word for each negation. Words in concord count only in a clause that has no other."""
    find = passage.lexicon.find
    found = find("negation", line) if line else passage.find("negation")
    if not passage.find("concord"):
        return found
    conjunctions = function_words(passage.lang).conjunctions
    clauses = _clauses(line or passage.line, conjunctions)
    return found + [word for c in clauses if not find("negation", c) for word in find("concord", c)[:1]]


def _clauses(line: str, conjunctions: frozenset[str]) -> list[str]:
    marked = " ".join(f"{key} \n {key}" if key in conjunctions else key for key in line.split(" "))
    return _PAUSE.sub(lambda pause: f"{pause[0]} \n{pause[0]}", marked).split("\n")


def _lacks_negation(poorer: Passage, richer: Passage) -> bool:
    """Whether the difference remains once stutters and words such as "unable" are allowed for."""
    needed, given = len(_negations(richer, richer.fluent_line)), len(_negations(poorer))
    if poorer.lang == richer.lang:
        needed += len(richer.lexicon.find("privative", richer.fluent_line))
        given += len(poorer.find("privative"))
        return needed > given + len(set(_implied(poorer)) - set(_implied(richer)))
    implied = len(_implied(poorer)) - len(_implied(richer))
    idle = _count_idle(poorer) - _count_idle(richer)
    return needed > given + max(0, implied) + max(0, idle)


def _count_idle(passage: Passage) -> int:
    return passage.lexicon.count_exceptions("negation", passage.line)


def _implied(passage: Passage) -> list[str]:
    return passage.find("like_negation") + passage.find("privative") + passage.find("barely")


def _lost(name: str, source: Passage, result: Passage) -> str | None:
    if not (before := source.find(name)):
        return None
    after, likeness = result.find(name), f"like_{name}"
    if source.lang != result.lang:
        return None if after or not result.has_list(likeness) or result.find(likeness) else before[0]
    if len(after) >= len(before):
        return None
    synonyms = set(result.find(likeness)) - set(source.find(likeness))
    needed = len(source.lexicon.find(name, source.fluent_line))
    return _missing(before, after) if len(after) + len(synonyms) < needed else None


def _missing(words: list[str], others: list[str]) -> str:
    return next(iter(Counter(words) - Counter(others))).replace("#", "…")
