"""Figures and flags, taken from the files themselves."""

import math
from collections.abc import Sequence

from subfit.fitting.results import Fitted, Flag, SentenceResult
from subfit.report import readability
from subfit.report.model import CueReport, Totals
from subfit.subtitles.cue import Cue
from subfit.subtitles.document import Document
from subfit.subtitles.limits import Limit, Limits, line_widths

_QUOTED_CHARS = 20


def totals(document: Document, limits: Limits, lang: str | None) -> Totals:
    broken = [limits.broken(cue) for cue in document.cues]
    shown = [
        (chars, cue.duration_ms) for cue in document.cues if (chars := _chars(cue)) and cue.duration_ms > 0
    ]
    return Totals(
        cues=len(broken),
        within_all=sum(not names for names in broken),
        within={limit: sum(limit not in names for names in broken) for limit in limits.in_force},
        mean_cps=_cps(sum(chars for chars, _ in shown), sum(duration_ms for _, duration_ms in shown)),
        worst_cps=max(filter(None, (_cps(*pair) for pair in shown)), default=None),
        flesch=readability.flesch(document.running_text, lang),
        dale_chall=readability.dale_chall(document.running_text, lang),
    )


def cue_reports(
    source: Document, written: Document, limits: Limits, fitted: Fitted | None = None
) -> tuple[CueReport, ...]:
    """One for each cue of `written`. A broken limit is flagged whatever `fitted` says."""
    sentences = _sentences_by_cue(fitted.sentences if fitted else ())
    chars_per_token = fitted.chars_per_token if fitted else None
    reports = []
    for position, slot in enumerate(written.layout.slots):
        cue, own = slot.cue, sentences.get(position, [])
        chars, budget, broken = _chars(cue), limits.max_chars(cue.duration_ms), limits.broken(cue)
        flags = [_named(flag, each) if len(own) > 1 else flag for each in own for flag in each.flags]
        flags += [Flag(limit, _reason(limit, cue, limits)) for limit in broken]
        reports.append(
            CueReport(
                number=position + 1,
                label=slot.label,
                start_ms=cue.start_ms,
                end_ms=cue.end_ms,
                source=source.cues[position].text,
                text=cue.text,
                chars=chars,
                cps=_cps(chars, cue.duration_ms),
                budget_chars=budget,
                budget_tokens=int(budget / chars_per_token) if chars_per_token else None,
                broken=broken,
                risk=max((sentence.risk for sentence in own), default=0.0),
                flags=tuple(dict.fromkeys(flags)),
            )
        )
    return tuple(reports)


def _sentences_by_cue(sentences: Sequence[SentenceResult]) -> dict[int, list[SentenceResult]]:
    by_cue: dict[int, list[SentenceResult]] = {}
    for sentence in sentences:
        for position in sentence.cues:
            by_cue.setdefault(position, []).append(sentence)
    return by_cue


def _named(flag: Flag, sentence: SentenceResult) -> Flag:
    """Says which of a cue's sentences is meant. A result recalled from an earlier run has no text."""
    start = sentence.text[:_QUOTED_CHARS].rstrip() + "..." * (len(sentence.text) > _QUOTED_CHARS)
    return Flag(flag.kind, f"“{start}”: {flag.reason}") if start else flag


def _reason(limit: Limit, cue: Cue, limits: Limits) -> str:
    widths = line_widths(cue)
    if limit == "line-length":
        return f"A line has {max(widths)} characters; the limit is {limits.line_length}."
    if limit == "max-lines":
        return f"It has {len(widths)} lines; the limit is {limits.max_lines}."
    if cue.duration_ms <= 0:
        return "It does not end after it starts, so no text can fit; correct its times."
    speed = math.ceil(sum(widths) * 10_000 / cue.duration_ms) / 10  # upwards, so it never equals the limit
    return (
        f"Too fast: {speed} cps, with {sum(widths)} characters where {limits.max_chars(cue.duration_ms)} fit."
    )


def _chars(cue: Cue) -> int:
    return sum(line_widths(cue))


def _cps(chars: int, duration_ms: int) -> float | None:
    return round(chars * 1000 / duration_ms, 2) if duration_ms > 0 else None
