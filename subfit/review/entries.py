"""What a review shows of each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from subfit.errors import SubfitError
from subfit.fitting.results import MENDED, Flag, SentenceResult, seconds_more
from subfit.jobs.carry_over import SOURCE_CHANGED
from subfit.jobs.review_file import Decision
from subfit.report import measure
from subfit.report.reasons import reason
from subfit.review.sheet import Sheet
from subfit.subtitles.limits import Limits
from subfit.text.rules import Verdict


@dataclass(frozen=True)
class Entry:
    """A sentence, or a cue that holds none."""

    number: int  # the sentences come first, in the report's order
    sentence: SentenceResult  # with its present wording, and the flags that still apply to that
    decision: Decision
    flags: tuple[Flag, ...]  # the sentence's, then the limits that its cues break
    verdicts: tuple[Verdict, ...]
    load: float  # the highest share of the speed limit that one of its cues takes
    alternatives: tuple[str, ...]

    @property
    def is_open(self) -> bool:
        """It is flagged, and nobody has accepted it."""
        return bool(self.flags) and not self.decision.accepted

    @property
    def meaning_at_risk(self) -> bool:
        return any(
            flag.kind != "too-long" and not flag.kind.startswith(MENDED) for flag in self.sentence.flags
        )

    @property
    def urgency(self) -> tuple[bool, bool, float, float, float]:
        """Risks to meaning, then overruns, then cuts that raised no flag."""
        risk, overrun = self.sentence.risk, max(self.load, 1)
        return self.is_open, self.meaning_at_risk, risk * self.meaning_at_risk, overrun, risk


def all_entries(sheet: Sheet) -> list[Entry]:
    bare = (at for at, numbers in enumerate(sheet.sentences_in) if not numbers)
    count = len(sheet.review.report.sentences)
    found = [entry(sheet, number) for number in range(count)]
    for number, at in enumerate(bare, count):
        text = " ".join(sheet.verdicts[at].lines)
        sentence = SentenceResult(
            (at,), text, text, text, measure.budget_chars(sheet.verdicts[at], sheet.limits)
        )
        found.append(_entry(sheet, number, sentence, Decision(text, text), ()))
    return found


def entry(sheet: Sheet, number: int) -> Entry:
    written = sheet.review.report.sentences[number]
    decision = sheet.review.work.decisions.get(number) or Decision(written.source, written.text)
    overruns = any(sheet.verdicts[at].broken for at in written.cues)
    mended = {SOURCE_CHANGED} if decision.source == written.source else set()
    mended |= set() if overruns else {"too-long"}
    sentence = replace(written, flags=tuple(flag for flag in written.flags if flag.kind not in mended))
    if decision.text != written.text:
        sentence = replace(written, text=decision.text, risk=0.0, dropped=(), flags=())
    others = dict.fromkeys((written.text, *written.alternatives, written.full))
    return _entry(sheet, number, sentence, decision, tuple(text for text in others if text != sentence.text))


def load(verdict: Verdict, limits: Limits) -> float:
    """The share of its time that a cue needs."""
    return limits.needed_ms(verdict.new_lines) / max(verdict.cue.duration_ms, 1)


def timing_advice(sheet: Sheet, shown: Entry) -> str:
    """The time that would keep everything, and how much of it is free. Empty if there is nothing to gain."""
    sentence = shown.sentence
    if sentence.text == sentence.full and shown.load <= 1:
        return ""
    lacking = dict(zip(sentence.cues, sentence.extra_ms_by_cue, strict=False)) or _lacking_ms(sheet, shown)
    parts = [
        f"Cue {at + 1} lacks {extra_ms / 1000:.2f} s{_free(sheet, at)}."
        for at, extra_ms in lacking.items()
        if extra_ms > 0
    ]
    total = sum(max(extra_ms, 0) for extra_ms in lacking.values())
    return "\n".join([f"{seconds_more(total)} would keep everything.", *parts]) if parts else ""


def _lacking_ms(sheet: Sheet, shown: Entry) -> dict[int, int]:
    verdicts = dict(zip(shown.sentence.cues, shown.verdicts, strict=True))
    if shown.sentence.text != shown.sentence.full:
        try:
            verdicts = sheet.judged(sheet.laid_out(shown.number, shown.sentence.full))
        except SubfitError:
            return {}
    if any(sheet.limits.broken_lines(verdict.lines) for verdict in verdicts.values()):
        return {}
    return {
        at: sheet.limits.needed_ms(each.new_lines) - each.cue.duration_ms for at, each in verdicts.items()
    }


def _free(sheet: Sheet, position: int) -> str:
    if position + 1 == len(sheet.cues):
        return ""
    gap_ms = max(sheet.cues[position + 1].start_ms - sheet.cues[position].end_ms, 0)
    return f"; the gap after it is {gap_ms / 1000:.2f} s"


def _entry(
    sheet: Sheet, number: int, sentence: SentenceResult, decision: Decision, alternatives: tuple[str, ...]
) -> Entry:
    verdicts = tuple(sheet.verdicts[at] for at in sentence.cues)
    broken = (
        Flag(limit, f"Cue {at + 1}: {reason(limit, verdict, sheet.limits)}")
        for at, verdict in zip(sentence.cues, verdicts, strict=True)
        for limit in verdict.broken
    )
    worst = max(load(verdict, sheet.limits) for verdict in verdicts)
    return Entry(number, sentence, decision, (*sentence.flags, *broken), verdicts, worst, alternatives)


def summary(sheet: Sheet, every: Sequence[Entry]) -> str:
    fitting = sum(not verdict.broken for verdict in sheet.verdicts)
    return f"{fitting:,} of {len(sheet.cues):,} cues fit · {sum(each.is_open for each in every):,} flagged"
