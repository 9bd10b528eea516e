"""SARI (Xu et al. 2016) over a corpus, with F1 for all three operations, as the ASSET papers report it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_TOKENIZER = Tokenizer13a()


def sari(sources: Sequence[str], results: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    rows = list(zip(sources, results, references, strict=True))
    totals = [sum(np.array(_counts(*row, size)) for row in rows) for size in range(1, 5)]
    return 100 * fmean(2 * right / max(made + wanted, 1) for total in totals for right, made, wanted in total)


def _counts(source: str, result: str, references: Sequence[str], size: int) -> list[tuple[int, int, int]]:
    """For additions, keeps and deletions: how many n-grams are right, made, and wanted."""
    old, new = (_grams([text] * len(references), size) for text in (source, result))
    theirs = _grams(references, size)
    operations = [
        (Counter(new.keys() - old.keys()), Counter(theirs.keys() - old.keys())),
        (old & new, old & theirs),
        (old - new, old - theirs),
    ]
    return [((made & wanted).total(), made.total(), wanted.total()) for made, wanted in operations]


def _grams(texts: Sequence[str], size: int) -> Counter:
    lists = [_TOKENIZER(text.lower()).split() for text in texts]
    return Counter(tuple(words[at : at + size]) for words in lists for at in range(len(words) - size + 1))
