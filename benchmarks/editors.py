"""Our version of tables 1 and 2 of Variš and Bojar 2017, on t5-small. docs/postedit.md explains each figure.

python benchmarks/editors.py SHARED [--part tune|report] [--triplets N] [--sentences N] [--only SYSTEM...]

It trains the adapters that it lacks, and keeps them. Their data allows measuring only, so they do not ship.
"""

import argparse
from functools import cache
from pathlib import Path

import sacrebleu

from subfit.engine.editing import Editing, draft_of
from subfit.engine.translator import Order, Search, load_translator
from subfit.training.adapters.settings import Example, Settings
from subfit.training.adapters.trainer import train
from subfit.training.adapters.triplets import balanced, round_trips, triplet
from subfit.training.corpora import read_rows

PAIR, BASE = ("en", "de"), "t5-small"
# Each with whether it gets synthetic triplets too.
SYSTEMS = {
    "subwords-joined": (Editing(), False),
    "subwords-apart": (Editing("apart"), False),
    "chars-joined": (Editing(units="chars"), False),
    "chars-apart": (Editing("apart", "chars"), False),
    "synthetic": (Editing(), True),
    "synthetic-edits": (Editing(writes="edits"), True),
}


def triplets(shared: Path, name: str) -> list[Example]:
    rows = read_rows(shared / f"data/measure-only/wmt_ape/{name}.en-de.tsv.gz")
    return [triplet(PAIR, *row[:3]) for row in rows]


@cache
def synthetic(shared: Path, count: int) -> list[Example]:
    """From the post-edits of as many other rows."""
    return round_trips([one.target for one in triplets(shared, "train")[count : 2 * count]], PAIR, BASE)


def adapter(system: str, args: argparse.Namespace) -> Path:
    (editing, has_synthetic), count = SYSTEMS[system], args.triplets
    if not (path := args.adapters / f"{system}-{count}.safetensors").exists():
        real = triplets(args.shared, "train")[:count]
        examples = balanced(real, synthetic(args.shared, count) if has_synthetic else [])
        train(examples, Settings(BASE, (), rate=1e-3, editing=editing), path)
    return path


def show(name: str, texts: list[str], tests: list[Example]) -> None:
    references = [[one.target for one in tests]]
    bleu = sacrebleu.corpus_bleu(texts, references).score
    ter = sacrebleu.corpus_ter(texts, references, normalized=True, case_sensitive=True).score
    print(f"| {name} | {bleu:.1f} | {ter:.1f} |", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("--part", choices=["tune", "report"], default="report")
    parser.add_argument("--only", nargs="+", choices=list(SYSTEMS), default=list(SYSTEMS))
    parser.add_argument("--triplets", type=int, default=3000, help="real ones to train on")
    parser.add_argument("--sentences", type=int, help="test on only the first")
    parser.add_argument("--adapters", type=Path, default=Path("build/editors"), help="where they are kept")
    args = parser.parse_args(arguments)
    args.adapters.mkdir(parents=True, exist_ok=True)
    tests = triplets(args.shared, "test" if args.part == "report" else "dev")[: args.sentences]
    drafts = [draft_of(one.source) for one in tests]
    print("\n| System | BLEU | TER |\n|---|--:|--:|")
    show("draft", drafts, tests)
    for system in args.only:
        editor = load_translator(*PAIR, adapter=str(adapter(system, args)))
        found = editor.translate([Order(one.source) for one in tests], Search(margin=2))
        ended = [next((one.text for one in some if one.ended), None) for some in found]
        show(system, [text or draft for text, draft in zip(ended, drafts, strict=True)], tests)


if __name__ == "__main__":
    main()
