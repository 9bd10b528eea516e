"""Changes to sentences with a verdict on each: what the checker learns from."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from subfit.fitting.cutter.heads import VERDICTS
from subfit.text.syntax import Tree
from subfit.text.words import Token, tokenize
from subfit.training.marks import Marked

SAME, SHORTER, BROKEN, WRONG = range(len(VERDICTS))
_NEEDED = ("case", "cop", "nsubj", "obj", "root", "xcomp", "ccomp", "aux", "obl", "nmod")


@dataclass(frozen=True)
class Judged:
    lang: str
    before: list[Token]
    after: list[Token]
    verdict: int

    @property
    def usable(self) -> bool:
        return self.verdict in (SAME, SHORTER)


def judged_groups(rows: Iterable[list[str]]) -> list[list[Judged]]:
    """Rows of language, sentence, result and verdict, grouped by sentence."""
    groups = defaultdict(list)
    for lang, before, after, verdict in rows:
        groups[before].append(
            Judged(lang, tokenize(before, lang), tokenize(after, lang), VERDICTS.index(verdict))
        )
    return list(groups.values())


def sound_change(sentence: Marked, rng: random.Random) -> Judged:
    """Apply a few of the sentence's marks."""
    chosen = rng.sample(sentence.marks, min(len(sentence.marks), rng.randint(1, 3)))
    after, limit = list(sentence.tokens), len(sentence.tokens)
    for first, last, _, shorter in sorted(chosen, key=lambda mark: (-mark.last, mark.first)):
        if last < limit:
            _replace(after, first, last, tokenize(shorter, sentence.lang))
            limit = first
    return Judged(
        sentence.lang, sentence.tokens, after, SAME if all(mark.level == 1 for mark in chosen) else SHORTER
    )


def broken_change(tree: Tree, rng: random.Random) -> Judged | None:
    """Remove something that grammar needs, or stop before the phrase is complete."""
    places = [i for i, token in enumerate(tree.tokens) if token.is_word and tree.relations[i] in _NEEDED]
    if not places:
        return None
    index = rng.choice(places)
    first, last = tree.phrases[index] if tree.relations[index] == "nsubj" else (index, index)
    if tree.relations[index] == "nsubj" and tree.lang not in ("en", "de", "fr", "nl"):
        return None  # these languages may leave the subject out
    if tree.phrases[index][0] < index:
        if rng.random() < 0.4 and tree.tags[index - 1] in ("ADP", "DET", "ADJ", "SCONJ", "PART"):
            first, last = index, max(i for i, token in enumerate(tree.tokens) if token.is_word)
    elif tree.relations[index] in ("obl", "nmod", "obj", "aux"):
        return None  # a lone word of these kinds is often optional
    after = list(tree.tokens)
    _replace(after, first, last, [])
    return Judged(tree.lang, tree.tokens, after, BROKEN) if after else None


def _replace(tokens: list[Token], first: int, last: int, new: list[Token]) -> None:
    """Replace a span, with the commas and the capital roughly mended, so that they give nothing away."""
    left = tokens[first - 1].text if first else ""
    right = tokens[last + 1].text if last + 1 < len(tokens) else "."
    if not new:
        last += right == "," and left in ("", ",")
        first -= left == "," and right in ",.?!"
    tokens[first : last + 1] = new
    if first == 0 and tokens:
        tokens[0] = tokens[0]._replace(text=tokens[0].text[0].upper() + tokens[0].text[1:])
