"""What a subtitler is told about one sentence: flags, what was dropped, and alternatives."""

from collections.abc import Sequence
from dataclasses import replace

from subfit.fitting.budgets import Budget
from subfit.fitting.candidates import RISK_FLAGGED, Candidate
from subfit.fitting.results import Flag, SentenceResult, seconds_more
from subfit.subtitles.cue import Cue
from subfit.subtitles.markup import count_chars
from subfit.text.script import Sentence

_ALTERNATIVES = 3


def outcome(
    sentence: Sentence,
    pool: Sequence[Candidate],
    chosen: Candidate,
    budget: Budget,
    fits: bool,
    notes: Sequence[str],
) -> SentenceResult:
    full = pool[0]
    others = sorted((c for c in pool[1:] if c.text != chosen.text), key=lambda c: (not c.is_allowed, c.cost))
    fitting = [candidate for candidate in others if count_chars(candidate.text) <= budget.share_chars]
    flags = [*full.faults, *(Flag("layout", note) for note in notes)]
    if chosen.risk >= RISK_FLAGGED:
        flags.append(Flag("risky", f"{'Simplifying' if chosen is full else 'Shortening'} {_doubt(chosen)}."))
    if not fits:
        flags.append(Flag("too-long", _why_too_long(chosen, budget, fitting)))
        shortest = min(others, key=lambda candidate: len(candidate.text), default=chosen)
        fitting = [shortest, *fitting] if len(shortest.text) < len(chosen.text) else fitting
    alternatives = (
        dict.fromkeys(candidate.text for candidate in fitting) if chosen is not full or not fits else {}
    )
    return SentenceResult(
        cues=sentence.cues,
        source=sentence.text,
        full=full.text,
        text=chosen.text,
        budget_chars=budget.share_chars,
        risk=round(chosen.risk, 3),
        dropped=chosen.dropped,
        alternatives=tuple(alternatives)[:_ALTERNATIVES],
        flags=tuple(flags),
    )


def with_extra_time(
    result: SentenceResult, needs_ms: Sequence[int | None], cues: Sequence[Cue]
) -> SentenceResult:
    """Adds the time that would keep everything. `needs_ms` is what each cue needs if nothing is shortened."""
    lacking = [
        max(need - cues[at].duration_ms, 0) for at in result.cues if (need := needs_ms[at]) is not None
    ]
    if result.is_whole_and_fits or len(lacking) < len(result.cues) or not any(lacking):
        return result
    hint = f"{seconds_more(sum(lacking))} would keep everything."
    flags = tuple(
        Flag(flag.kind, f"{flag.reason} {hint}") if flag.kind in ("risky", "too-long") else flag
        for flag in result.flags
    )
    return replace(result, flags=flags, extra_ms=sum(lacking), extra_ms_by_cue=tuple(lacking))


def as_settled(result: SentenceResult, full: Candidate) -> SentenceResult:
    """No cut was sought, so there is none to explain. A cue that overruns is flagged by its limit."""
    flags = tuple(flag for flag in result.flags if flag.kind != "too-long")
    return replace(result, full=full.text, flags=flags)


def _doubt(candidate: Candidate) -> str:
    harm = "may have broken the grammar" if candidate.doubts_grammar else "may have changed the meaning"
    dropped = ", ".join(f'"{words}"' for words in candidate.dropped)
    return f"{harm} (without {dropped})" if dropped else harm


def _why_too_long(chosen: Candidate, budget: Budget, fitting: Sequence[Candidate]) -> str:
    chars = count_chars(chosen.text)
    if chars <= budget.share_chars or (fitting and fitting[0].is_allowed):
        return "No safe wording fits all of its cues, together with what else they hold."
    over = f"The sentence has {chars} characters and room for {budget.share_chars}"
    if not fitting:
        return f"{over}, and no safe cut saves that much."
    if fitting[0].faults:
        return f"{over}. A version that fits was refused: {fitting[0].faults[0].reason}"
    return f"{over}. A version that fits was refused: it {_doubt(fitting[0])}."
