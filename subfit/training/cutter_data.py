"""Everything that the cutter is trained on, and batches of it."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from subfit.errors import SubfitError
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.text.syntax import Tree
from subfit.text.words import tokenize
from subfit.training.corpora import read_rows
from subfit.training.judgements import Judged, broken_change, judged_groups, sound_change
from subfit.training.marks import Marked, changed_spans, parse_marked
from subfit.training.treebanks import read_treebank

T = TypeVar("T")
_MAX_TOKENS = 50
_BATCH_PIECES = 1024
_TREE_SHARE = {"en": 0.6, "de": 1.0, "fr": 0.4, "es": 0.5}  # of each treebank, per pass; others get 0.25
HELD_OUT_TREES = 100  # the first of each PUD treebank, which are translations of one another


@dataclass(frozen=True)
class CutterData:
    trees: list[Tree]
    marked: list[Marked]
    judged: list[list[Judged]]
    lexicon: list[list[str]]  # language, phrase, and a shorter wording that suits any context
    vetted: list[list[str]]  # the same, for marked wordings that suit most contexts

    def some_trees(self, rng: random.Random) -> list[Tree]:
        trees = [tree for tree in self.trees if rng.random() < _TREE_SHARE.get(tree.lang, 0.25)]
        return [_without_stop(tree) if rng.random() < 0.1 else tree for tree in trees]

    def made_up_changes(self, rng: random.Random) -> list[Judged]:
        broken = [change for tree in self.some_trees(rng) if (change := broken_change(tree, rng))]
        sound = [sound_change(sentence, rng) for sentence in self.marked if sentence.marks]
        return broken[: len(sound) * 2] + sound


def load(free: Path, own: Path) -> CutterData:
    """`free` holds the public data sets, and `own` the text written for this project."""
    held_out = {row[1] for row in read_rows(free / "cuts/dev.tsv.gz")}
    trees = [
        tree
        for lang in LANGUAGES
        for path in sorted(free.glob(f"ud/{lang}.*.conllu.gz"))
        for tree in list(read_treebank(path))[HELD_OUT_TREES if ".pud." in path.name else 0 :]
    ]
    marked = [parse_marked(row[0], row[2]) for row in read_rows(free / "cuts/train.tsv.gz")]
    marked += [parse_marked(*row) for path in sorted(own.glob("cuts*.tsv.gz")) for row in read_rows(path)]
    marked += _disfluencies(free / "rev_verbatim/train.tsv.gz", held_out)
    return CutterData(
        [tree for tree in trees if len(tree.tokens) <= _MAX_TOKENS and tree.text not in held_out],
        [sentence for sentence in marked if 0 < len(sentence.tokens) <= _MAX_TOKENS],
        judged_groups(row for path in sorted(own.glob("judged*.tsv.gz")) for row in read_rows(path)),
        read_rows(own / "wordings.tsv"),
        read_rows(own / "vetted.tsv"),
    )


def batches(
    draw: Callable[[], Sequence[T]], size: Callable[[T], int], rng: random.Random
) -> Iterator[list[T]]:
    """Endless batches of examples of one size in pieces. `draw` gives the examples of one pass."""
    while True:
        examples = list(draw())
        if not examples:
            raise SubfitError("One of the cutter's tasks has no examples. Check the two data folders.")
        rng.shuffle(examples)
        by_size = defaultdict(list)  # equal sizes waste no padding, and few shapes keep the kernels cached
        for example in examples:
            by_size[size(example)].append(example)
        ready = []
        for pieces, same in by_size.items():
            rows = max(_BATCH_PIECES // pieces, 1)
            some = (same[start : start + rows] for start in range(0, len(same), rows))
            ready += [batch for batch in some if rng.random() < 2 * len(batch) / rows]  # small ones are noisy
        yield from rng.sample(ready, len(ready))


def _disfluencies(path: Path, held_out: set[str]) -> Iterator[Marked]:
    """What transcribers removed from verbatim speech. They removed little, so the rest says nothing."""
    for verbatim, edited, _ in read_rows(path):
        tokens = tokenize(verbatim, "en")
        marks = changed_spans(tokens, tokenize(edited, "en"))
        only_deletes = marks and all(not m.shorter and m.last - m.first < 6 for m in marks)
        if only_deletes and len(tokens) <= 30 and not {verbatim, edited} & held_out:
            yield Marked("en", verbatim, tokens, marks, complete=False)


def _without_stop(tree: Tree) -> Tree:
    """Many subtitle files leave the last full stop out."""
    if tree.tokens[-1].text != "." or len(tree.tokens) - 1 in tree.heads or len(tree.tokens) < 2:
        return tree
    return replace(
        tree,
        tokens=tree.tokens[:-1],
        tags=tree.tags[:-1],
        heads=tree.heads[:-1],
        relations=tree.relations[:-1],
    )
