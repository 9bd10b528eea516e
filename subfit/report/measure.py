"""Figures and flags, taken from the files themselves."""

import math
from collections import Counter
from collections.abc import Sequence

from subfit.fitting.results import Fitted, Flag, SentenceResult
from subfit.report import readability
from subfit.report.model import CueReport, Totals
from subfit.report.reasons import reason
from subfit.subtitles.document import Document
from subfit.subtitles.limits import Limits
from subfit.text.rules import Verdict

_QUOTED_CHARS = 20
_HARD_WORDS_LISTED = 60


def totals(document: Document, verdicts: Sequence[Verdict], limits: Limits, lang: str | None) -> Totals:
    broken = Counter(limit for verdict in verdicts for limit in verdict.broken)
    shown = [
        (read_chars(verdict, limits), verdict.cue.duration_ms)
        for verdict in verdicts
        if verdict.new_lines and verdict.cue.duration_ms > 0
    ]
    return Totals(
        cues=len(verdicts),
        within_all=sum(not verdict.broken for verdict in verdicts),
        within={limit: len(verdicts) - broken[limit] for limit in limits.in_force},
        mean_cps=_cps(sum(chars for chars, _ in shown), sum(duration_ms for _, duration_ms in shown)),
        worst_cps=max(filter(None, (_cps(*pair) for pair in shown)), default=None),
        flesch=readability.flesch(document.running_text, lang),
        dale_chall=readability.dale_chall(document.running_text, lang),
    )


def hard_words_note(document: Document, lang: str | None) -> tuple[str, ...]:
    words = readability.hard_words(document.running_text, lang)
    more = f", and {len(words) - _HARD_WORDS_LISTED:,} more" * (len(words) > _HARD_WORDS_LISTED)
    return (f"Hard words that remain: {', '.join(words[:_HARD_WORDS_LISTED])}{more}.",) if words else ()


def cue_reports(
    source: Document,
    written: Document,
    verdicts: Sequence[Verdict],
    limits: Limits,
    fitted: Fitted | None = None,
    splits: Sequence[int] = (),
) -> tuple[CueReport, ...]:
    """One for each cue of `written`. A broken limit is flagged whatever `fitted` says.

    `splits` has a source cue's position once for each time that it was split.
    """
    sentences = sentences_by_cue(fitted.sentences if fitted else ())
    chars_per_token = fitted.chars_per_token if fitted else None
    origins = sorted([*range(len(source.cues)), *splits])
    reports = []
    for position, (slot, verdict) in enumerate(zip(written.layout.slots, verdicts, strict=True)):
        cue, own, original = verdict.cue, sentences.get(position, []), source.cues[origins[position]]
        chars, budget = read_chars(verdict, limits), budget_chars(verdict, limits)
        flags = [_named(flag, each) if len(own) > 1 else flag for each in own for flag in each.flags]
        flags += [Flag(limit, reason(limit, verdict, limits)) for limit in verdict.broken]
        reports.append(
            CueReport(
                number=position + 1,
                label=slot.label,
                start_ms=cue.start_ms,
                end_ms=cue.end_ms,
                source=original.text,
                text=cue.text,
                chars=chars,
                cps=_cps(chars, cue.duration_ms),
                budget_chars=budget,
                budget_tokens=int(budget / chars_per_token) if chars_per_token else None,
                broken=verdict.broken,
                risk=max((sentence.risk for sentence in own), default=0.0),
                flags=tuple(dict.fromkeys(flags)),
                source_number=origins[position] + 1,
                source_end_ms=original.end_ms,
            )
        )
    return tuple(reports)


def sentences_by_cue(sentences: Sequence[SentenceResult]) -> dict[int, list[SentenceResult]]:
    by_cue: dict[int, list[SentenceResult]] = {}
    for sentence in sentences:
        for position in sentence.cues:
            by_cue.setdefault(position, []).append(sentence)
    return by_cue


def _named(flag: Flag, sentence: SentenceResult) -> Flag:
    """Says which of a cue's sentences is meant. A result recalled from an earlier run has no text."""
    start = sentence.text[:_QUOTED_CHARS].rstrip() + "..." * (len(sentence.text) > _QUOTED_CHARS)
    return Flag(flag.kind, f"“{start}”: {flag.reason}") if start else flag


def budget_chars(verdict: Verdict, limits: Limits) -> int:
    """In the unit of `read_chars`. A limit in words allows so many of the length that the cue's own have."""
    return limits.max_chars(verdict.cue.duration_ms, " ".join(verdict.new_lines) if limits.wpm else "")


def read_chars(verdict: Verdict, limits: Limits) -> float:
    return sum(map(limits.counter.read_chars, verdict.new_lines))


def speed(verdict: Verdict, limits: Limits) -> float | None:
    """In the unit of the speed limit, rounded up so that a cue that is too fast never shows the limit."""
    load, duration_ms = limits.load(verdict.new_lines), verdict.cue.duration_ms
    period_ms = 60_000 if limits.wpm else 1000
    return math.ceil(load * 10 * period_ms / duration_ms) / 10 if duration_ms > 0 else None


def _cps(chars: float, duration_ms: int) -> float | None:
    return round(chars * 1000 / duration_ms, 2) if duration_ms > 0 else None
