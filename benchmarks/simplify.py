"""What --simplify gains and costs. docs/simplify.md explains each figure.

python benchmarks/simplify.py SHARED [--part tune|report] [--only MEASURE...] [--sentences N]
"""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import sacrebleu
from blind import Judge
from huggingface_hub import hf_hub_download
from quality import share
from sari import sari
from sentencepiece import SentencePieceProcessor
from sentences import without_limit
from talks import TALKS, evenly, talk_rows, talk_sentences

import subfit
from subfit.report.readability import dale_chall, flesch
from subfit.training.corpora import read_rows

JUDGED = 100


def continuing_pieces(texts: Sequence[str]) -> int:
    """In T5's vocabulary, in words of letters alone. A capital inside a sentence marks a name."""
    splitter = SentencePieceProcessor(hf_hub_download("google-t5/t5-base", "spiece.model"))
    words = re.findall(r"(?<![\w'’])(?:[a-z]+|(?<![\w,] )[A-Z][a-z]+)\b", "\n".join(texts))
    return sum(
        max(sum(piece != "▁" for piece in pieces) - 1, 0) for pieces in splitter.encode(words, out_type=str)
    )


def compare(
    name: str, lang: str, before: Sequence[str], after: Sequence[str], references: Sequence[str]
) -> None:
    measures = {"Flesch": lambda texts: flesch(" ".join(texts), lang)}
    if references:
        measures["BLEU"] = lambda texts: round(sacrebleu.corpus_bleu(texts, [references]).score, 1)
    if lang == "en":
        measures |= {
            "Dale-Chall": lambda texts: dale_chall(" ".join(texts), lang),
            "pieces": continuing_pieces,
        }
    print(
        f"{name}: " + ", ".join(f"{key} {of(before)} to {of(after)}" for key, of in measures.items()),
        flush=True,
    )


def translation(source: str, target: str, args: argparse.Namespace, _: Judge) -> None:
    rows = evenly(talk_rows(args.shared, args.part, target if source == "en" else source), args.sentences)
    sources, references = ([row[column] for row in rows] for column in ((0, 1) if source == "en" else (1, 0)))
    job = partial(subfit.translate, source_lang=source, target_lang=target, model="t5-base")
    before, after = (
        [r.text for r in without_limit(partial(job, simplify=on), sources)] for on in (False, True)
    )
    compare(f"{source}-{target}, {len(rows)} segments", target, before, after, references)


def within(lang: str, args: argparse.Namespace, _: Judge) -> None:
    sources = [row[1] for row in evenly(talk_rows(args.shared, args.part, lang), args.sentences)]
    results = without_limit(partial(subfit.compress, lang=lang, simplify=True), sources)
    compare(f"compress {lang}, {len(sources)} segments", lang, sources, [r.text for r in results], ())


def asset(args: argparse.Namespace, _: Judge) -> None:
    rows = read_rows(args.shared / "data/measure-only/asset/valid.tsv.gz")
    rows = evenly(rows[:1000] if args.part == "tune" else rows[1000:], args.sentences)
    sources, references = [row[0] for row in rows], [row[1:] for row in rows]
    texts = [r.text for r in without_limit(partial(subfit.compress, lang="en", simplify=True), sources)]
    print(f"SARI {sari(sources, texts, references):.1f}; copying {sari(sources, sources, references):.1f}")
    compare(f"ASSET, {len(rows)} sentences", "en", sources, texts, ())


def blind(args: argparse.Namespace, judge: Judge) -> None:
    """The first sentences of the talks that --simplify changes."""
    sources = talk_sentences(args.shared, args.part, 0)
    results = without_limit(partial(subfit.compress, lang="en", simplify=True), sources)
    changed = [result for result in results if result.text != result.source][:JUDGED]
    print(f"changed {share(result.text != result.source for result in results)}")
    if None not in (labels := judge.labels(changed)):
        harmed = (label != "U" and not result.flagged for result, label in zip(changed, labels, strict=True))
        print(f"usable {share(label == 'U' for label in labels)}, silent harm {share(harmed)}")


MEASURES = {
    **{f"{a}-{b}": partial(translation, a, b) for a, b in (("de", "en"), ("en", "de"), ("en", "fr"))},
    "asset": asset,
    "blind": blind,
    **{lang: partial(within, lang) for lang in ("de", "fr")},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--part", choices=list(TALKS), default="report")
    parser.add_argument("--only", nargs="+", choices=list(MEASURES), default=list(MEASURES))
    parser.add_argument("--sentences", type=int, help="take only so many of each set")
    parser.add_argument("--sheet", type=Path, default=Path("build/to-judge.txt"), help="for unjudged results")
    args, judge = parser.parse_args(), Judge()
    for name in args.only:
        MEASURES[name](args, judge)
    judge.ask_for_labels(args.sheet)


if __name__ == "__main__":
    main()
