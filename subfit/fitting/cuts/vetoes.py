"""Edits that grammar rules out, however well the model thinks of them."""

import re

from subfit.text.syntax import Tree

_CONTRACTED = re.compile(r"'(?:s|m|re|ve|ll|d)$")
_NEED_SUBJECTS = ("en", "de", "fr", "nl")
_VERBS = ("VERB", "AUX", "FINITE", "FINITE_AUX")
_LEANING = ("DET", "ADP")


def may_delete(tree: Tree, first: int, last: int) -> bool:
    tokens = tree.tokens
    if not (tokens[first].is_word and tokens[last].is_word):
        return False
    inside, after = range(first, last + 1), last + 1
    goes_on = after < len(tokens) and tokens[after].is_word
    opens = all(tree.relations[index] in ("cc", "discourse", "punct") for index in range(first))
    if opens and goes_on and tree.lang in _NEED_SUBJECTS:
        subjects = [index for index, relation in enumerate(tree.relations) if relation == "nsubj"]
        if (
            tree.tags[after] in _VERBS
            and subjects
            and subjects[0] in inside
            and tree.tags[after - 1] != "SCONJ"
        ):
            return False  # a statement would turn into an order
        verb_unknown = not any(map(tree.is_finite, range(len(tokens))))
        if tree.lang in ("de", "nl") and verb_unknown and tree.relations[last] != "cc":
            return False  # it cannot be put back in second place
    clauses = [
        tree.heads[index]
        for index in inside
        if tree.relations[index] == "mark" and tree.tags[index] == "SCONJ"
    ]
    if any(clause > last and tree.relations[clause] == "advcl" for clause in clauses):
        return False  # two clauses would run together
    if tree.lang == "nl" and tokens[last].key in ("dat", "die") and _opens_a_clause(tree, last):
        return False  # unlike "that", it holds up a clause whose verb comes last
    fixed = [(index, head) for index, head in enumerate(tree.heads) if tree.relations[index] == "fixed"]
    if any((index in inside) != (head in inside) for index, head in fixed):
        return False  # half of "let alone"
    return not any(
        _is_stranded(tree, index, inside, goes_on) for index in range(len(tokens)) if index not in inside
    )


def _opens_a_clause(tree: Tree, index: int) -> bool:
    return (
        tree.tags[index] != "DET"
        and tree.heads[index] > index
        and tree.relations[tree.heads[index]] != "root"
    )


def _is_stranded(tree: Tree, index: int, gone: range, goes_on: bool) -> bool:
    """An article or preposition without its noun, or a separable verb without its particle."""
    if tree.lang in ("de", "nl") and tree.is_finite(index):
        return any(tree.heads[i] == index and tree.relations[i] == "compound" for i in gone)
    leans = tree.tags[index] in _LEANING and tree.relations[index] in ("det", "case")
    noun_goes = tree.heads[index] in gone and index < gone.start
    return leans and noun_goes and not (goes_on and tree.tags[gone.stop] not in (*_VERBS, "CCONJ", "SCONJ"))


def may_reword(tree: Tree, first: int, last: int, new: str) -> bool:
    """Rules out "that's what it's", "we'll Paris" and a name put into other words."""
    following = tree.tokens[last + 1 : last + 2]
    if tree.lang == "en" and _CONTRACTED.search(new) and not (following and following[0].is_word):
        return False
    to_a_place = tree.tokens[last].key == "to" and tree.tags[last] == "ADP"
    if to_a_place and new.endswith(("'ll", "will", "'d", "would", "won't")):
        return False
    return "PROPN" not in tree.tags[first : last + 1] or new != new.lower()
