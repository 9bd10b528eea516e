"""subfit beside CTranslate2 and transformers, as whole processes in one run. docs/speed.md has the method.

python benchmarks/speed.py SHARED [--part tune|report] [--only MEASURE...]
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pysrt
import sacrebleu
from peers import SETTINGS
from talks import TALKS, talk_rows, whole_rows

from subfit.subtitles.document import read
from subfit.text.script import read_script
from subfit.training.corpora import read_rows

HERE = Path(__file__).parent
WORK = Path("build/speed")
SENTENCES = 750
TRIED_ON = 128  # sentences, to find CTranslate2's best setting


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def timed(*command: object) -> Cost:
    """Of a child, which starts with its parent's peak memory; so this process stays small."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), command
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


@cache
def peer_folders(model: str) -> tuple[Path, Path]:
    """The checkpoint, and CTranslate2's conversion of it."""
    checkpoint, converted = WORK / model, WORK / f"{model}-ct2"
    if not converted.exists():
        subprocess.run([sys.executable, HERE / "peer_models.py", model, checkpoint, converted], check=True)
    return checkpoint, converted


def peer(name: str, model: str, lines: Sequence[str], setting: int = 0) -> tuple[Cost, list[str]]:
    source, output = WORK / "in.txt", WORK / "out.txt"
    source.write_text("\n".join(lines), encoding="utf-8")
    cost = timed(HERE / "peers.py", name, *peer_folders(model), source, output, setting)
    return cost, output.read_text(encoding="utf-8").splitlines()


def ours(path: Path, model: str, *options: object) -> tuple[Cost, list[str]]:
    output = WORK / "out.srt"
    command = [
        "-m",
        "subfit",
        "translate",
        "--to",
        "de",
        "--model",
        model,
        *options,
        "-q",
        "--force",
        "-o",
        output,
    ]
    timed(
        *command, one_cue_each(["Hello there, my friend.", "This stores the model."], "warm"), "--from", "en"
    )
    return timed(*command, path), [" ".join(cue.text.split()) for cue in read(output).cues]


def one_cue_each(lines: Sequence[str], name: str = "in", cps: float = 5) -> Path:
    cues, start_ms = [], 0
    for number, line in enumerate(lines, 1):
        end_ms = start_ms + round(1000 * len(line) / cps)
        cues.append(pysrt.SubRipItem(number, start_ms, end_ms, line))
        start_ms = end_ms + 6000
    pysrt.SubRipFile(cues).save(path := WORK / f"{name}.srt", encoding="utf-8")
    return path


class Bench:
    def __init__(self, shared: Path, part: str, floats: int, cues: int, setting: int | None) -> None:
        self.floats, self.cues, self.setting = floats, cues, setting
        rows = [row for row in talk_rows(shared, part) if ". " not in row[0] and "(" not in row[0]][
            :SENTENCES
        ]
        self.lines, self.references = [row[0] for row in rows], [row[1] for row in rows]
        self.film, self.shared, self.part = shared / "subtitles/real/internets-own-boy/en.srt", shared, part

    @cache  # noqa: B019 (there is one instance)
    def best_setting(self, model: str) -> int:
        if self.setting is not None:
            return self.setting
        costs = [
            peer("ctranslate2", model, self.lines[:TRIED_ON], n)[0].seconds for n in range(len(SETTINGS))
        ]
        print(f"  CTranslate2's settings: {dict(zip(SETTINGS, (round(c, 1) for c in costs), strict=True))}")
        return costs.index(min(costs))

    def alone(self) -> None:
        """Whether a sentence's translation depends on the others in its file."""
        lines = self.lines[:150]
        together, apart = (ours(one_cue_each(some), "t5-small")[1] for some in (lines, lines[::3]))
        print(f"  {sum(map(str.__ne__, together[::3], apart))} of {len(apart)} change among other sentences")

    def chrf(self, texts: Sequence[str]) -> str:
        return f"chrF {sacrebleu.corpus_chrf(texts, [self.references[: len(texts)]]).score:.2f}"

    def plain(self, model: str) -> None:
        """With no adapter, so that the weights are the same."""
        theirs, texts = peer("ctranslate2", model, self.lines, self.best_setting(model))
        print(f"  CTranslate2 int8: {theirs}, {self.chrf(texts)}")
        cost, texts = ours(one_cue_each(self.lines), model, "--adapter", "none")
        print(f"  subfit: {cost}, {self.chrf(texts)}; {theirs.seconds / cost.seconds:.2f} times as fast")
        if not self.floats:
            return
        cost, floats = peer("transformers", model, self.lines[: self.floats])
        beside = self.chrf(texts[: len(floats)])
        print(
            f"  transformers float32, {len(floats)} sentences: {cost}, {self.chrf(floats)}; subfit {beside}"
        )

    def small(self) -> None:
        self.plain("t5-small")

    def base(self) -> None:
        self.plain("t5-base")

    def marian(self) -> None:
        """Random weights never end a sentence, so both sides are held to one length."""
        theirs, _ = peer("ctranslate2", "marian", self.lines, self.best_setting("marian"))
        peer("engine", "marian", self.lines[:1])
        cost, _ = peer("engine", "marian", self.lines)
        ratio = theirs.seconds / cost.seconds
        print(f"  CTranslate2 int8: {theirs}; subfit's engine: {cost}; {ratio:.2f} times as fast")

    def fitted(self) -> None:
        pysrt.open(self.film)[: self.cues].save(film := WORK / "film.srt", encoding="utf-8")
        sentences = [sentence.text for sentence in read_script(read(film).cues, "en").sentences]
        theirs, _ = peer("ctranslate2", "t5-base", sentences, self.best_setting("t5-base"))
        cost, _ = ours(film, "t5-base", "--cps", 15)
        ratio = cost.seconds / theirs.seconds
        print(f"  CTranslate2, plain: {theirs}; subfit, fitted: {cost}; {ratio:.2f} of the time")

    def start(self) -> None:
        for command in (["--help"], ["check", self.film]):
            print(f"  {command[0]}: {min(timed('-m', 'subfit', *command) for _ in range(3))}")
        lines = [row[0] for row in whole_rows(self.shared, self.part, 0)[:20]]
        theirs = min(peer("ctranslate2", "t5-base", lines, n)[0] for n in (0, len(SETTINGS) - 1))
        loose, tight = (ours(one_cue_each(lines, cps=cps), "t5-base", "--cps", 15)[0] for cps in (5, 15))
        print(f"  20 cues: CTranslate2 {theirs}; subfit {loose}, and with most of them too long {tight}")

    def tenfold(self) -> None:
        """Distinct sentences of other talks, and then ten times as many."""
        rows = read_rows(self.shared / "data/measure-only/ted_train/train.en-de.tsv.gz")
        lines = list(dict.fromkeys(row[0] for row in rows if 20 <= len(row[0]) <= 70))[: 10 * self.cues]
        once, tenfold = (
            ours(one_cue_each(some, cps=10), "t5-small", "--cps", 15)[0] for some in (lines[::10], lines)
        )
        slower, larger = (more / less for more, less in zip(tenfold, once, strict=True))
        ratios = f"{slower:.1f} times the time, {larger:.2f} the memory"
        print(f"  {len(lines) // 10:,} cues: {once}; {len(lines):,}: {tenfold}; {ratios}")


def main() -> None:
    measures = ["start", "small", "base", "marian", "fitted", "tenfold", "alone"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/ and subtitles/")
    parser.add_argument("--part", choices=list(TALKS), default="report")
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    parser.add_argument(
        "--floats", type=int, default=SENTENCES, help="sentences for transformers, which is slow"
    )
    parser.add_argument("--cues", type=int, default=1601, help="for fitted, and the smaller file of tenfold")
    parser.add_argument("--setting", type=int, help="CTranslate2's, by number; default: try them all")
    args = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    sys.stdout.reconfigure(line_buffering=True)
    bench = Bench(args.shared, args.part, args.floats, args.cues, args.setting)
    for name in args.only:
        print(name)
        getattr(bench, name)()


if __name__ == "__main__":
    main()
