"""Which of T5's pieces each language uses: `python -m subfit.training.shortlists FREE_DATA`.

A language gets every piece seen in its text, every piece whose embedding lies among those, and all short
pieces, so that any word can still be spelt.
"""

import sys
import textwrap
from collections import Counter
from pathlib import Path

import numpy as np
from huggingface_hub import constants

from subfit.engine.checkpoints.checkpoint import load_splitter
from subfit.engine.checkpoints.families import read_checkpoint
from subfit.engine.checkpoints.t5 import SHORTLIST_LANGUAGES, SHORTLISTS
from subfit.engine.hub import files_of
from subfit.engine.vocabulary import WORD_START
from subfit.progress import SILENT
from subfit.training.corpora import read_rows, read_text

_SHORT_LETTERS = 2
_LEAST_USES = 2
_LEAST_LIKENESS = 0.33  # on a scale from 0, another language's piece, to 1


def _texts(free: Path, lang: str) -> list[str]:
    column = int(lang != "en")
    rows = [
        row for path in free.glob(f"*/train.en-{lang if column else 'de'}.tsv.gz") for row in read_rows(path)
    ]
    lines = [line for path in free.glob(f"ud/{lang}.*.gz") for line in read_text(path).split("\n")]
    return [row[column] for row in rows] + [line[9:] for line in lines if line.startswith("# text = ")]


def main(free: Path) -> None:
    checkpoint = read_checkpoint(files_of("google-t5/t5-base", Path(constants.HF_HUB_CACHE), SILENT))
    splitter, pieces = load_splitter(checkpoint.pieces_file), checkpoint.vocabulary.pieces
    uses = np.zeros((len(pieces), len(SHORTLIST_LANGUAGES) + 1))
    for column, lang in enumerate((*SHORTLIST_LANGUAGES, "en")):
        counts = Counter(index for ids in splitter.encode(_texts(free, lang)) for index in ids)
        uses[list(counts), column] = list(counts.values())
    rates, known = uses / uses.sum(axis=0), uses.sum(axis=1) >= _LEAST_USES
    vectors = checkpoint.network.head.weight[: len(pieces)].astype(float)
    vectors = np.column_stack(
        [vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.ones(len(pieces))]
    )
    shares = rates[known] / rates[known].sum(axis=1, keepdims=True)
    likeness = vectors @ np.linalg.lstsq(vectors[known], shares)[0]
    short = np.array([sum(map(str.isalpha, piece.strip(WORD_START))) <= _SHORT_LETTERS for piece in pieces])
    members = ((uses > 0) | (likeness >= _LEAST_LIKENESS) | short[:, None])[:, :-1]
    digits = "".join(map(str, members @ 2 ** np.arange(len(SHORTLIST_LANGUAGES))))
    SHORTLISTS.write_text(textwrap.fill(digits, 100) + "\n", encoding="ascii")
    print(dict(zip(SHORTLIST_LANGUAGES, members.sum(axis=0).tolist(), strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
