"""Fit the weights in `subfit.fitting.risk`.

python -m subfit.training.calibration models/data/held-out.tsv.gz
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from subfit.fitting import risk
from subfit.fitting.candidates import Goal
from subfit.fitting.cuts.drafts import Cuts
from subfit.fitting.cutter.model import Cutter, load_cutter
from subfit.training.corpora import read_rows

_SHARES_CUT = (0.1, 0.2, 0.3)
_PLANS = 6
_RIDGE = 0.5


def examples(
    cutter: Cutter, lang: str, usable: dict[str, dict[str, bool]]
) -> Iterator[tuple[risk.Evidence, bool]]:
    """The evidence on those of the cutter's proposals that have been judged."""
    for reading in cutter.read(list(usable), lang):
        source, cuts = reading.tree.text, Cuts(reading, cutter)
        goals = [Goal((round(share * len(source)),)) for share in _SHARES_CUT]
        proposed = [cut for goal in goals for cut in islice(cuts.reaching(goal), _PLANS)] + cuts.singles
        known = {cut.text: cut for cut in proposed if cut.text in usable[source]}.values()
        for cut, verdict in zip(
            known, cutter.judge([(source, cut.text) for cut in known], lang), strict=True
        ):
            yield risk.of_cut(verdict, cut.safe, cut.loss), usable[source][cut.text]
            if len(cut.edits) == 1 and cut.edits[0].evidence:
                yield cut.edits[0].evidence, usable[source][cut.text]


def logistic_weights(values: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """The constant and weights for `values` [examples, values], by Newton's method."""
    inputs = np.column_stack([np.ones(len(values)), values])
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (outcomes - chances) - _RIDGE * weights)
    return weights


def main(held_out: Path) -> None:
    usable: dict[str, dict[str, dict[str, bool]]] = defaultdict(lambda: defaultdict(dict))
    for lang, source, text, verdict in read_rows(held_out):
        usable[lang][source][text] = verdict in ("same", "shorter")
    cutter, by_kind = load_cutter(), defaultdict(list)
    for lang, judged in usable.items():
        for evidence, outcome in examples(cutter, lang, judged):
            by_kind[evidence.kind].append((*evidence.values, outcome))
    for kind, rows in sorted(by_kind.items()):
        table = np.array(rows, float)
        weights = logistic_weights(table[:, :-1], table[:, -1])
        print(f'"{kind}": {tuple(weights.round(2).tolist())},  # {len(rows)} examples')


if __name__ == "__main__":
    main(Path(sys.argv[1]))
