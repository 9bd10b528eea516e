"""Gathers candidates for the sentences that are too long, and chooses among them."""

from collections.abc import Sequence
from dataclasses import replace

from subfit.fitting.arrange import Arrangement, Choice, arrange
from subfit.fitting.budgets import budgets
from subfit.fitting.candidates import RISK_FLAGGED, Candidate, Goal, Request, Supplier
from subfit.fitting.goals import Goals
from subfit.fitting.outcome import outcome
from subfit.fitting.results import Flag, SentenceResult
from subfit.progress import Progress
from subfit.subtitles.limits import Limits
from subfit.text.script import Piece, Script, Sentence

_LEAST_KEPT_IN_CUE = 0.3
_REQUESTS_AT_ONCE = 192  # enough to fill the models' batches; bounds what is held in memory


def choose(
    script: Script,
    pools: list[list[Candidate]],
    supplier: Supplier,
    limits: Limits,
    lang: str,
    progress: Progress,
) -> tuple[tuple[str, ...], tuple[SentenceResult, ...]]:
    """Each cue's new text and each sentence's result. A pool starts with the unshortened wording."""
    texts = [pool[0].text for pool in pools]
    shares = budgets(script, texts, limits, lang)
    goals = Goals(script, texts, shares)

    def request(number: int, wanted: tuple[Goal, ...], last_chance: bool) -> Request:
        full, *earlier = pools[number]
        return Request(
            script.sentences[number].text, full.wording, wanted, last_chance, earlier=tuple(earlier)
        )

    def supply(numbers: Sequence[int], last_chance: bool, task: str) -> None:
        requests = [
            (number, request(number, wanted, last_chance))
            for number in numbers
            if script.sentences[number].kind == "speech"
            and script.has_time(script.sentences[number])
            and (wanted := goals.of(number, last_chance))
        ]
        for start in range(0, len(requests), _REQUESTS_AT_ONCE):
            progress.update(task, start, len(requests))
            some = requests[start : start + _REQUESTS_AT_ONCE]
            for (number, _), found in zip(some, supplier([asked for _, asked in some]), strict=True):
                known = {candidate.text for candidate in pools[number]}
                sentence, full = script.sentences[number], pools[number][0]
                pools[number] += [
                    _with_moments_checked(sentence, full, c) for c in found if c.text not in known
                ]
            progress.update(task, start + len(some), len(requests))

    supply(range(len(pools)), False, "Shortening")
    arrangement, chosen = _arrange(script, pools, limits, lang)
    unsettled = [n for n, fits in enumerate(arrangement.fits) if not fits or chosen[n].risk >= RISK_FLAGGED]
    if unsettled:
        supply(unsettled, True, "Trying again")
        arrangement, chosen = _arrange(script, pools, limits, lang)
    rows = zip(script.sentences, pools, chosen, shares, arrangement.fits, arrangement.notes, strict=True)
    return arrangement.texts, tuple(outcome(*row) for row in rows)


def _with_moments_checked(sentence: Sentence, full: Candidate, candidate: Candidate) -> Candidate:
    """A cue whose own words are all but gone would show what is said at another time."""

    def words_in(piece: Piece, origins: Sequence[int | None]) -> int:
        return sum(origin is not None and piece.start <= origin < piece.end for origin in origins)

    if len(sentence.pieces) > 1 and candidate.loses_content and candidate.wording.origins:
        before = full.wording.origins or range(sentence.pieces[-1].end)
        for piece in sentence.pieces:
            had = words_in(piece, before)
            if had > 1 and words_in(piece, candidate.wording.origins) < _LEAST_KEPT_IN_CUE * had:
                fault = Flag("moment", "It leaves out nearly all that is said in one cue.")
                return replace(candidate, faults=(*candidate.faults, fault))
    return candidate


def _arrange(
    script: Script, pools: Sequence[list[Candidate]], limits: Limits, lang: str
) -> tuple[Arrangement, list[Candidate]]:
    allowed = [
        [full, *sorted((c for c in others if c.is_allowed), key=lambda c: c.cost)] for full, *others in pools
    ]
    choices = [[Choice(c.wording, c.cost, not c.is_harmless) for c in pool] for pool in allowed]
    arrangement = arrange(script, choices, limits, lang)
    return arrangement, [pool[index] for pool, index in zip(allowed, arrangement.chosen, strict=True)]
