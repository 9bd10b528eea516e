"""Keep the finite verb second in German and Dutch main clauses when what stood before it is cut."""

import regex

from subfit.text.syntax import Tree

_OUTSIDE = ("cc", "discourse", "vocative", "punct")  # these don't count as a clause's first phrase
_RESUMING = ([",", "dann"], [",", "so"], [",", "dan"])
_SEPARABLE = regex.compile(
    r"ab|an|auf|aus|bei|dar|ein|fest|fort|her|hin|los|mit|nach|statt|teil|um|vor|weg|weiter|zu|durch|wieder"
)


def verb_second(tree: Tree, kept: list[int], reworded: set[int]) -> list[int] | None:
    """A new order for the tokens `kept`, as places in that list. None if the clause cannot be saved."""
    order = list(range(len(kept)))
    if tree.lang not in ("de", "nl"):
        return order
    for place, index in enumerate(kept):
        if index == 0 or index - 1 in kept or index in reworded:
            continue
        follows_reworded = place and kept[place - 1] in reworded
        if tree.is_finite(index) and not follows_reworded and _comes_first(tree, index, kept[:place]):
            subject = _subject(tree, _clause(tree, index), kept)
            # Dutch verbs take another ending after "je" than before it.
            if not subject or subject[0] < place or tree.tokens[kept[subject[0]]].key in ("je", "jij"):
                return None
            return order[:place] + subject + [p for p in order[place:] if p not in subject]
        if tree.tokens[index - 1].key == "dass" and not follows_reworded:
            return _main_clause(tree, tree.heads[index - 1], kept, place)
    return order


def _clause(tree: Tree, verb: int) -> int:
    return tree.heads[verb] if tree.relations[verb] in ("aux", "cop") else verb


def _comes_first(tree: Tree, verb: int, kept_before: list[int]) -> bool:
    """Whether the cut took the whole first phrase of a clause that needs one."""
    if [token.key for token in tree.tokens[verb - 2 : verb]] in _RESUMING and verb - 2 in kept_before:
        return False  # the clause before the comma is the first phrase
    clause = _clause(tree, verb)
    before = [i for i in range(tree.phrases[clause][0], verb) if tree.relations[i] not in _OUTSIDE]
    shares_subject = tree.relations[clause] == "conj" and not _subject(
        tree, clause, list(range(len(tree.tokens)))
    )
    asks = tree.tokens[-1].text == "?" and all(tree.tags[i] == "ADV" for i in before)
    return bool(before) and not set(before) & set(kept_before) and not shares_subject and not asks


def _subject(tree: Tree, clause: int, kept: list[int]) -> list[int]:
    """The places in `kept` of the clause's subject. "Es" in "es gibt" counts as one."""
    children = [i for i in kept if tree.heads[i] == clause]
    subjects = [i for i in children if tree.tokens[i].key in ("es", "er") and tree.relations[i] == "expl"]
    subjects += [i for i in children if tree.relations[i] == "nsubj"]
    if not subjects:
        return []
    first, last = tree.phrases[subjects[0]]
    places = []
    for place, index in enumerate(kept):
        if first <= index <= last:
            if (index != subjects[0] and subjects[0] not in tree.ancestors(index)) or tree.tokens[
                index
            ].text == ",":
                break  # a relative clause stays where it is
            places.append(place)
    return places


def _main_clause(tree: Tree, clause: int, kept: list[int], start: int) -> list[int] | None:
    """Without its "dass", a clause brings its verb from the end to just after the subject."""
    verbs = [p for p, i in enumerate(kept) if p > start and tree.is_finite(i) and _clause(tree, i) == clause]
    subject = _subject(tree, clause, kept)
    joined = any(tree.heads[i] == clause and tree.relations[i] == "conj" for i in kept)
    if len(verbs) != 1 or not subject or subject[0] != start or joined:
        return None
    [verb] = verbs
    if _SEPARABLE.match(tree.tokens[kept[verb]].key) or tree.tokens[kept[subject[-1] + 1]].text == ",":
        return None
    order = [place for place in range(len(kept)) if place != verb]
    order.insert(subject[-1] + 1, verb)
    return order
