"""Translation against references: within 110% of the source's length, and into English.

python benchmarks/isometric.py SHARED [--part tune|report] [--only MEASURE...] [--side peer|ours]

docs/quality.md explains each figure.
"""

import argparse
import re
from functools import partial
from pathlib import Path

import sacrebleu
from quality import share
from sentences import fit_sentences, without_limit
from talks import TALKS, evenly, talk_rows

import subfit
from subfit.training.corpora import read_rows

CASUAL_ROWS = 300


def casual(shared: Path, part: str, lang: str) -> list[list[str]]:
    """Lines of film subtitles, fragments among them. The references are loose and some are wrong."""
    rows = read_rows(shared / f"data/measure-only/opensubtitles/train.en-{lang}.tsv.gz")
    rows = [row for row in rows if len(row[0]) >= 15 and not re.search(r"(?:^| )- |[\[(♪<]", row[0])]
    return rows[int(part == "report") :: len(rows) // CASUAL_ROWS][:CASUAL_ROWS]


def into_english(shared: Path, part: str) -> list[list[str]]:
    return [row[1::-1] for row in talk_rows(shared, part)]


SETS = {
    **{f"talks-{lang}": ("en", lang, partial(talk_rows, lang=lang)) for lang in ("de", "fr")},
    **{f"casual-{lang}": ("en", lang, partial(casual, lang=lang)) for lang in ("de", "fr")},
    "de-en": ("de", "en", into_english),
}


def measure(name: str, side: str, rows: list[list[str]]) -> None:
    (source, target, _), sources = SETS[name], [row[0] for row in rows]
    model = "flan-t5-base" if side == "peer" and target == "en" else "t5-base"
    adapter = "none" if side == "peer" else None
    # On one line, since a line break would hide a space from the count.
    job = partial(
        subfit.translate, source_lang=source, target_lang=target, model=model, adapter=adapter, max_lines=1
    )
    budgets = [len(text) * 110 // 100 for text in sources]
    is_limited = side == "ours" and target != "en"
    texts = [
        r.text for r in (fit_sentences(job, sources, budgets) if is_limited else without_limit(job, sources))
    ]
    bleu = sacrebleu.corpus_bleu(texts, [[row[1] for row in rows]])
    fit = share(len(text) <= budget for text, budget in zip(texts, budgets, strict=True))
    print(
        f"{name}, {side} ({model}): BLEU {bleu.score:.1f}, brevity {bleu.bp:.2f}, within 110% {fit}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--part", choices=list(TALKS), default="report")
    parser.add_argument("--only", nargs="+", choices=list(SETS), default=list(SETS))
    parser.add_argument("--side", nargs="+", choices=["peer", "ours"], default=["peer", "ours"])
    parser.add_argument("--sentences", type=int, help="take only so many of each set")
    args = parser.parse_args()
    for name in args.only:
        for side in args.side:
            measure(name, side, evenly(SETS[name][2](args.shared, args.part), args.sentences))


if __name__ == "__main__":
    main()
