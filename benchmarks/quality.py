"""How well subfit shortens. docs/quality.md explains each figure.

python benchmarks/quality.py SHARED [--part tune|report] [--only MEASURE...]
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import faults
from blind import Judge
from sentences import Result, fit_sentences, without_limit
from talks import TALKS, talk_sentences

import subfit
from subfit.training.corpora import read_rows

COMPRESSIONS = {"tune": "written", "report": "broadcast"}


def share(flags: Iterable[object]) -> str:
    found = [bool(flag) for flag in flags]
    return f"{fmean(found):.1%} ({sum(found)}/{len(found)})"


def show_judged(name: str, results: Sequence[Result], judge: Judge, sound: Sequence[bool]) -> None:
    """`sound` says which sentences were usable before they were shortened."""
    labels = judge.labels(results)
    figures = {"fit": share(r.fits for r in results), "flagged": share(r.flagged for r in results)}
    if None not in labels:
        rows = list(zip(results, labels, sound, strict=True))
        figures |= {
            "usable fit": share(r.fits and label == "U" for r, label, _ in rows),
            "cut off": share(label == "C" for label in labels),
            "silent harm": share(was and label != "U" and not r.flagged for r, label, was in rows),
        }
        if not all(sound):
            figures["retention"] = share(r.fits and label == "U" for r, label, was in rows if was)
    print(f"{name}: " + ", ".join(f"{figure} {value}" for figure, value in figures.items()), flush=True)


def compress(shared: Path, part: str, judge: Judge) -> None:
    for column, lang in enumerate(("en", "de")):
        sources = talk_sentences(shared, part, column)
        for percent in (90, 80):
            budgets = [len(source) * percent // 100 for source in sources]
            results = fit_sentences(partial(subfit.compress, lang=lang), sources, budgets)
            show_judged(f"compress {lang} to {percent}%", results, judge, [True] * len(sources))


def translate(shared: Path, part: str, judge: Judge) -> None:
    sources = talk_sentences(shared, part, 0)
    job = partial(subfit.translate, source_lang="en", target_lang="de", model="google-t5/t5-base")
    labels = judge.labels(without_limit(job, sources))
    sound = [label == "U" for label in labels]
    if None not in labels:
        print(f"translate en-de with no limit: usable {share(sound)}")
    for percent in (100, 80):
        results = fit_sentences(job, sources, [len(source) * percent // 100 for source in sources])
        show_judged(f"translate en-de to {percent}%", results, judge, sound)


def word_f1(text: str, reference: str) -> float:
    found, wanted = (Counter(re.findall(r"\w+", some.lower())) for some in (text, reference))
    return 2 * (found & wanted).total() / max(found.total() + wanted.total(), 1)


def people(shared: Path, part: str, _: Judge) -> None:
    rows = read_rows(shared / f"data/measure-only/clarke_lapata/{COMPRESSIONS[part]}.tsv.gz")[:600]
    sources, references = [row[1] for row in rows], [row[2:] for row in rows]
    budgets = [round(fmean(map(len, some))) for some in references]
    results = fit_sentences(partial(subfit.compress, lang="en"), sources, budgets)

    def agreement(texts: Iterable[str]) -> float:
        return fmean(word_f1(text, one) for text, some in zip(texts, references, strict=True) for one in some)

    print(
        f"{COMPRESSIONS[part]}: word F1 {agreement(r.text for r in results):.3f}, "
        f"fit {share(r.fits for r in results)}; with no cut, F1 {agreement(sources):.3f}"
    )


def files(shared: Path, _: str, __: Judge) -> None:
    everywhere = []
    for lang in ("en", "de", "fr", "es"):
        mended = []
        for path in sorted(shared.glob(f"subtitles/real/*/{lang}.*")):
            try:
                before = subfit.check(path, lang=lang, cps=17)
            except subfit.SubfitError as error:
                print(f"left out: {error}")
                continue
            with tempfile.TemporaryDirectory() as folder:
                after = subfit.compress(path, lang=lang, cps=17, output=Path(folder, path.name))
            mended += [not new.broken for old, new in zip(before.cues, after.cues, strict=True) if old.broken]
        print(f"over-speed cues mended in {lang} files: {share(mended)}", flush=True)
        everywhere += mended
    print(f"over-speed cues mended in all: {share(everywhere)}")


def seeded_faults(shared: Path, part: str, _: Judge) -> None:
    faults.show(faults.measure(shared / "data", part))


MEASURES = {
    "compress": compress,
    "translate": translate,
    "people": people,
    "files": files,
    "faults": seeded_faults,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/ and subtitles/")
    parser.add_argument("--part", choices=list(TALKS), default="report")
    parser.add_argument("--only", nargs="+", choices=list(MEASURES), default=list(MEASURES))
    parser.add_argument("--sheet", type=Path, default=Path("build/to-judge.txt"), help="for unjudged results")
    args = parser.parse_args()
    judge = Judge()
    for name in args.only:
        MEASURES[name](args.shared, args.part, judge)
    judge.ask_for_labels(args.sheet)


if __name__ == "__main__":
    main()
