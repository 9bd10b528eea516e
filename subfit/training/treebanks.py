"""Universal Dependencies trees, carried over to the cutter's own tokens."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from subfit.text.syntax import RELATIONS, ROOT, Tree
from subfit.text.words import tokenize
from subfit.training.corpora import read_text


class _Node(NamedTuple):
    start: int
    end: int
    tag: str
    head: int
    relation: str


def read_treebank(path: Path) -> Iterator[Tree]:
    lang = path.name.split(".")[0]
    for block in read_text(path).strip().split("\n\n"):
        yield _project(*_nodes(block), lang)


def _nodes(block: str) -> tuple[str, list[_Node]]:
    """The text and its words. The words of a contraction all lie on the contraction's characters."""
    text, nodes, span, covered = "", [], (0, 0), 0
    for line in block.split("\n")[1:]:
        number, form, _, tag, _, features, head, relation, _, misc = line.split("\t")
        if int(number.split("-")[0]) > covered:
            span = (len(text), len(text) + len(form))
            text += form + ("" if "SpaceAfter=No" in misc else " ")
            covered = int(number.split("-")[-1])
        if "-" not in number:
            if "VerbForm=Fin" in features or ("Mood=" in features and "VerbForm" not in features):
                tag = {"VERB": "FINITE", "AUX": "FINITE_AUX"}.get(tag, tag)
            relation = relation.split(":")[0]
            nodes.append(_Node(*span, tag, int(head) - 1, relation if relation in RELATIONS else "dep"))
    return text.rstrip(), nodes


def _project(text: str, nodes: list[_Node], lang: str) -> Tree:
    """A token takes the place of the highest word that it overlaps."""

    def depth(index: int) -> int:
        return 0 if index == ROOT else 1 + depth(nodes[index].head)

    tokens = tokenize(text, lang)
    overlaps = [
        [n for n, node in enumerate(nodes) if node.start < t.end and t.start < node.end] for t in tokens
    ]
    token_of = {ROOT: ROOT} | {n: index for index, some in reversed(list(enumerate(overlaps))) for n in some}
    tags, heads, relations = [], [], []
    for index, some in enumerate(overlaps):
        top = min(some, key=depth)
        continues = token_of[top] != index
        tags.append(nodes[top].tag)
        heads.append(token_of[top] if continues else token_of[nodes[top].head])
        relations.append("fixed" if continues else nodes[top].relation)
    return Tree(text, lang, tokens, tags, heads, relations)
