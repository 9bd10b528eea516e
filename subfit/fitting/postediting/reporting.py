"""Adds to the fitted sentences what the audit found, why each changed, and what each translates."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from subfit.fitting.pins import Pins
from subfit.fitting.postediting.comparison import Comparison, Couple
from subfit.fitting.postediting.findings import Finding, mended
from subfit.fitting.results import MENDED, Fitted, Flag, SentenceResult
from subfit.subtitles.cue import Cue

_SHORTENED = mended("limit", "it was too long for its cues, and is shortened.")
_LAID_OUT = mended("limit", "words were moved, or lines set anew, to keep the limits.")


def summary(findings: Sequence[Finding]) -> str:
    kinds = Counter(finding.flag.kind for finding in findings)
    groups = {
        "Mended": [f"{k.removeprefix(MENDED)} {n:,}" for k, n in kinds.items() if k.startswith(MENDED)],
        "Left for you": [f"{k} {n:,}" for k, n in kinds.items() if not k.startswith(MENDED)],
    }
    told = " ".join(f"{name}: {', '.join(counts)}." for name, counts in groups.items() if counts)
    return told or "The audit found no fault."


def explained(fitted: Fitted, both: Comparison, findings: Sequence[Finding], pins: Pins) -> Fitted:
    """`both` has the mended draft, from which `fitted` was made."""
    origins = [at for at, cue in enumerate(both.draft.cues) for _ in fitted.retimed.get(at, [cue])]
    flags: dict[int, list[Flag]] = defaultdict(list)
    for number, flag in (
        *_placed(fitted.sentences, findings, origins),
        *_of_fitting(fitted, [both.draft.cues[at] for at in origins], pins),
    ):
        flags[number].append(flag)
    rows = enumerate(zip(fitted.sentences, _originals(fitted.sentences, both.couples), strict=True))
    sentences = (
        replace(each, original=original, flags=tuple(dict.fromkeys((*flags[number], *each.flags))))
        for number, (each, original) in rows
    )
    return replace(fitted, sentences=tuple(sentences))


def _placed(
    sentences: Sequence[SentenceResult], findings: Sequence[Finding], origins: Sequence[int]
) -> Iterator[tuple[int, Flag]]:
    """A cue with no sentence leaves its findings to the next that has one."""
    slots = sorted((origins[cue], number) for number, each in enumerate(sentences) for cue in each.cues)
    for finding in findings:
        start = min(bisect_left(slots, (finding.cue,)), len(slots) - 1)
        end = max(bisect_left(slots, (finding.cue + 1,)), start + 1)
        numbers = [number for _, number in slots[start:end]]
        yield next((n for n in numbers if finding.sentence in sentences[n].source), numbers[0]), finding.flag


def _of_fitting(fitted: Fitted, before: Sequence[Cue], pins: Pins) -> Iterator[tuple[int, Flag]]:
    """A wording that a person settled needs no reason."""
    settled = pins([each.source for each in fitted.sentences])
    told = {cue for each in fitted.sentences if each.text != each.full for cue in each.cues}
    for number, each in enumerate(fitted.sentences):
        if each.text != each.full and number not in settled:
            yield number, _SHORTENED
        elif any(fitted.texts[cue] != before[cue].text and cue not in told for cue in each.cues):
            told.update(each.cues)
            yield number, _LAID_OUT


def _originals(sentences: Sequence[SentenceResult], couples: Sequence[Couple]) -> list[str]:
    """Found by their texts, in order, since splitting cues may renumber the sentences."""
    left: dict[str, deque[str]] = defaultdict(deque)
    for couple in couples:
        for text in couple.draft.split("\n"):
            left[text].append(couple.source.replace("\n", " "))
    return [left[each.source].popleft() if left[each.source] else "" for each in sentences]
