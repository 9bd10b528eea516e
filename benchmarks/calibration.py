"""Fits the weights in `subfit.fitting.risk` for an adapter's wordings, on the tuning talks.

python benchmarks/calibration.py SHARED [--adapter FILE]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from blind import Judge
from sentences import Result
from talks import talk_sentences

from subfit.engine.translator import Aim, Order
from subfit.engine.vocabulary import PLAIN_ENGLISH
from subfit.fitting import risk
from subfit.fitting.candidates import UNGUIDED
from subfit.fitting.loaded import Models
from subfit.fitting.options import Options
from subfit.fitting.translation import stops_early
from subfit.progress import SILENT
from subfit.text.glossary import NO_GLOSSARY
from subfit.training.calibration import logistic_weights

SHARES = (0.8, 0.65, 0.5)  # of the unshortened translation
KEPT = 2  # of each search

Judged = tuple[str, str, str, risk.Evidence]  # a source, its unshortened wording, a new one, and the evidence


def wordings(models: Models, sources: Sequence[str], target: str) -> Iterator[Judged]:
    pair, is_plain = models.pair("en", target), target == PLAIN_ENGLISH
    fulls = sources if is_plain else [plain.best.text for plain in pair.plain(sources, lambda _: None)]
    asked = [
        (full, Order(source, aim=Aim(share and share * len(full))))
        for source, full in zip(sources, fulls, strict=True)
        for share in ([None] if is_plain else SHARES)
    ]
    found = pair.translate([order for _, order in asked], [UNGUIDED] * len(asked))
    drafts = {
        (order.text, full, one.text): one
        for (full, order), some in zip(asked, found, strict=True)
        for one in some[:KEPT]
        if one.text != full and not stops_early(one, some) and not pair.new_faults(order.text, one.text, ())
    }
    verdicts = models.cutter().judge([texts[1:] for texts in drafts], pair.target_lang)
    for (texts, one), verdict in zip(drafts.items(), verdicts, strict=True):
        yield (
            *texts,
            risk.of_rewrite(verdict, one, len(texts[1]), "simplification" if is_plain else "rewrite"),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--adapter", help="default: the one that ships")
    parser.add_argument("--sheet", type=Path, default=Path("build/to-judge.txt"), help="for unjudged results")
    args, judge, rows = parser.parse_args(), Judge(), defaultdict(list)
    models = Models(Options("t5-base", adapter=args.adapter), NO_GLOSSARY, SILENT)
    for target in ("de", PLAIN_ENGLISH):
        for source, *texts, evidence in wordings(models, talk_sentences(args.shared, "tune", 0), target):
            before, after = judge.labels(Result(source, text, True, False, 0) for text in texts)
            if before == "U" and after:  # the risk is of harm to a sentence that was usable
                rows[evidence.kind].append((*evidence.values, after == "U"))
    for kind, table in ((kind, np.array(some, float)) for kind, some in rows.items()):
        weights = logistic_weights(table[:, :-1], table[:, -1])
        print(
            f'"{kind}": {tuple(weights.round(2).tolist())},  # {len(table)}, {table[:, -1].mean():.0%} usable'
        )
    judge.ask_for_labels(args.sheet)


if __name__ == "__main__":
    main()
