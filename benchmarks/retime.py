"""How many words `compress` loses with and without `--retime`.

python benchmarks/retime.py FILE [--cps 15]
"""

import argparse
import tempfile
from pathlib import Path

import subfit
from subfit.subtitles.counting import count_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--cps", type=float, default=15)
    arguments = parser.parse_args()
    print("| Run | Words | Lost | Sentences shortened | Cues | Within the limit | Flagged |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, retime in (("`compress`", False), ("`compress --retime`", True)):
        with tempfile.TemporaryDirectory() as folder:
            report = subfit.compress(arguments.file, cps=arguments.cps, retime=retime, output=folder)
        words = sum(count_words(sentence.full) for sentence in report.sentences)
        figures = (
            words,
            words - sum(count_words(sentence.text) for sentence in report.sentences),
            sum(sentence.text != sentence.full for sentence in report.sentences),
            len(report.cues),
            sum(not cue.broken for cue in report.cues),
            len(report.flagged),
        )
        print(f"| {name} | {' | '.join(f'{figure:,}' for figure in figures)} |")


if __name__ == "__main__":
    main()
