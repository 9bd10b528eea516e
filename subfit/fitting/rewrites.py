"""Shorter wordings from a length-aware model, which is told how long each should be."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from subfit.engine.translator import Aim, Order, Translation
from subfit.fitting import risk
from subfit.fitting.candidates import Candidate, Request
from subfit.fitting.cutter.inputs import differences
from subfit.fitting.cutter.model import Cutter, Verdict
from subfit.fitting.translation import Pair, stops_early
from subfit.subtitles.markup import count_chars
from subfit.text.wording import Wording
from subfit.text.words import tokenize

# Shares of the room. The model writes more than it is asked for.
_AIM, _LAST_CHANCE_AIM = 0.8, 0.72
_TERSEST = 0.5  # of the full wording; asking for less gets nothing shorter
_LEAST_ROOM = 0.45  # of the full wording; with less it is another sentence
_KEPT_PER_AIM = 2


class _Draft(NamedTuple):
    request: int
    translation: Translation


def rewrites(pair: Pair, cutter: Cutter, requests: Sequence[Request]) -> list[list[Candidate]]:
    """Their wordings have no origins yet."""
    asked = [(number, order) for number, request in enumerate(requests) for order in _orders(pair, request)]
    found = pair.translate([order for _, order in asked], [requests[number].guidance for number, _ in asked])
    drafts = {
        (number, one.text): _Draft(number, one)
        for (number, _), some in zip(asked, found, strict=True)
        for one in _promising(requests[number], some)
    }.values()
    changes = [(requests[draft.request].full.text, draft.translation.text) for draft in drafts]
    pools: list[list[Candidate]] = [[] for _ in requests]
    for draft, verdict in zip(drafts, cutter.verdicts(changes, pair.target_lang), strict=True):
        pools[draft.request].append(_candidate(pair, requests[draft.request], draft.translation, verdict))
    return pools


def _orders(pair: Pair, request: Request) -> list[Order]:
    """The last chance adds the hard constraint, whose wide search takes twice as long."""
    chars = count_chars(request.full.text)
    room = chars - request.middle_goal.chars
    if room < _LEAST_ROOM * chars or (request.last_chance and request.has_fair_fit):
        return []
    length = max(room * (_LAST_CHANCE_AIM if request.last_chance else _AIM), _TERSEST * chars)
    tokens_per_char = pair.translator.tokenizer.length(request.full.text, "tokens") / chars
    return [
        Order(request.source, room if request.last_chance else None, Aim(length, length * tokens_per_char))
    ]


def _promising(request: Request, found: Sequence[Translation]) -> list[Translation]:
    """The likeliest that are shorter, those that reach a goal first."""
    whole = [one for one in found if one.ended and one.is_whole and not stops_early(one, found)]
    shorter = [one for one in whole if request.saved_chars(one.text) > 0]
    return sorted(shorter, key=lambda one: -request.goals_met(one.text))[:_KEPT_PER_AIM]


def _candidate(pair: Pair, request: Request, one: Translation, verdict: Verdict) -> Candidate:
    evidence = risk.of_rewrite(verdict, one, len(request.full.text))
    candidate = rewritten(request.full.text, one.text, pair.target_lang, verdict, evidence)
    return replace(candidate, faults=pair.new_faults(request.source, one.text, request.known_faults))


def rewritten(full: str, text: str, lang: str, verdict: Verdict, evidence: risk.Evidence) -> Candidate:
    old, new = tokenize(full, lang), tokenize(text, lang)
    gone = [old[i:j] for step, i, j, _, _ in differences(old, new) if step == "delete"]
    kept = {token.key for token in new}
    dropped = [run for run in gone if any(token.is_word and token.key not in kept for token in run)]
    return Candidate(
        Wording(text),
        risk=1 - risk.chance(evidence),
        doubts_grammar=verdict.broken > verdict.wrong,
        loss=max(1 - len(text) / len(full), 0) * (1 - verdict.same),
        loses_content=not verdict.is_lossless,
        dropped=tuple(full[run[0].start : run[-1].end].strip(" ,") for run in dropped),
    )
