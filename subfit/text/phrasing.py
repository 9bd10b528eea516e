"""How badly a cue or line break after each word would tear the sentence's phrases."""

from itertools import pairwise

from subfit.text.align import word_of_tokens
from subfit.text.syntax import Tree

_LEANS_RIGHT = {"amod", "case", "cc", "compound", "det", "mark", "nummod"}
_BEFORE_PHRASE = {
    "parataxis": 0.05, "advcl": 0.1, "conj": 0.15, "ccomp": 0.2, "acl": 0.2, "obl": 0.3, "xcomp": 0.4,
    "nmod": 0.5, "obj": 0.55, "appos": 0.7, "amod": 1.0, "flat": 1.5, "fixed": 1.5,
}  # fmt: skip


def break_costs(tree: Tree) -> tuple[float, ...]:
    """One cost for each of `split_words(tree.text)`, on the scale of `Wording.break_costs`."""
    words = word_of_tokens(tree.text, tree.tokens)
    costs = [0.0] * (words[-1] + 1)
    places = [index for index, token in enumerate(tree.tokens) if token.is_word]
    for left, right in pairwise(places):
        paused = any(token.text[0] in ",;:.?!…–—-" for token in tree.tokens[left + 1 : right])
        if words[left] != words[right] and not paused:
            costs[words[right] - 1] = _cost(tree, left, right)
    return tuple(costs)


def _cost(tree: Tree, left: int, right: int) -> float:
    tag, relation = tree.tags[left], tree.relations[left]
    if tag == tree.tags[right] == "PROPN":
        return 1.5
    if tree.heads[left] > left:
        if relation in _LEANS_RIGHT or (relation == "nmod" and tag in ("PRON", "PROPN", "DET")):
            return 1.5 if tag == "DET" else 1.1
        if tree.heads[left] == right and relation in ("aux", "advmod", "cop", "expl", "obj", "iobj"):
            return 0.9 if tag != "NOUN" else 0.6
        if relation in ("nsubj", "expl") and tag == "PRON":
            return 1.0
    up_left = {left, *tree.ancestors(left)}
    starting = [node for node in (right, *tree.ancestors(right)) if node not in up_left]
    if not starting:  # the right word heads the left one
        return 0.4 if tree.is_finite(right) else 0.7
    if tree.tags[right] == "PRON" and tree.phrases[starting[-1]] == (right, right):
        return 0.9
    return _BEFORE_PHRASE.get(tree.relations[starting[-1]], 0.5)
