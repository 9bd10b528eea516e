"""Runs subfit on single sentences, each in a cue whose time gives it an exact budget."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pysrt

from subfit.report.model import Report

_CPS = 10
_SPACING_MS = 300_000
_NO_LIMIT_CHARS = 2000


class Result(NamedTuple):
    source: str
    text: str
    fits: bool
    flagged: bool
    risk: float


def fit_sentences(job: Callable[..., Report], sources: Sequence[str], budgets: Sequence[int]) -> list[Result]:
    """`job` is `subfit.compress` or `subfit.translate`, with its languages set."""
    cues = [
        pysrt.SubRipItem(number, number * _SPACING_MS, number * _SPACING_MS + budget * 1000 // _CPS, source)
        for number, (source, budget) in enumerate(zip(sources, budgets, strict=True), 1)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sentences.srt")
        pysrt.SubRipFile(cues).save(path, encoding="utf-8")
        report = job(path, cps=_CPS)
    return [
        Result(source, " ".join(cue.text.split()), not cue.broken, bool(cue.flags), cue.risk)
        for source, cue in zip(sources, report.cues, strict=True)
    ]


def without_limit(job: Callable[..., Report], sources: Sequence[str]) -> list[Result]:
    return fit_sentences(job, sources, [_NO_LIMIT_CHARS] * len(sources))
