"""Shorter wordings from any translation model: its runners-up, and its translations of a cut source."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from subfit.engine.translator import Order, Translation
from subfit.fitting import risk
from subfit.fitting.candidates import Candidate, Goal, Request
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.model import Cutter, Verdict
from subfit.fitting.translation import Pair, Plain, stops_early
from subfit.subtitles.markup import count_chars
from subfit.text.glossary import Term
from subfit.text.wording import Wording

# The source is cut by the share that the translation must lose, times one of these.
_DEPTHS = (0.6, 1.0)
_LAST_CHANCE_DEPTHS = (0.3, 0.8, 1.3)
_LIGHT_DEPTHS = (0.8,)
# Of the plain translation's length. With less, the whole sentence drops out and only early stops are left.
_SEARCH_ROOM = 1.2
_KEPT_PER_SOURCE = 2  # translations of one source that are judged


@dataclass(frozen=True)
class _Draft:
    """Another translation of a request's source, or of a cut of it."""

    request: int
    source: Candidate
    translation: Translation
    behind: float  # how far its log probability trails that of the source's best translation


def runners_up(
    pair: Pair, cutter: Cutter, requests: Sequence[Request], plains: Sequence[Plain]
) -> list[list[Candidate]]:
    drafts = [
        draft
        for number, (request, plain) in enumerate(zip(requests, plains, strict=True))
        for draft in _drafts(number, request, Candidate(Wording(request.source)), [plain.best, *plain.others])
    ]
    return _judged(pair, cutter, drafts, requests)


def of_cut_sources(pair: Pair, cutter: Cutter, requests: Sequence[Request]) -> list[list[Candidate]]:
    is_light = pair.translator.is_length_aware  # then this is only a last resort
    asked = [_source_request(request, is_light) for request in requests]
    sources = [
        (number, source)
        for number, (request, pool) in enumerate(
            zip(asked, shorten(cutter, pair.source_lang, asked), strict=True)
        )
        for source in _best_for_each_goal(request, pool)
    ]
    orders = [
        Order(
            source.text, None if is_light else round(count_chars(requests[number].full.text) * _SEARCH_ROOM)
        )
        for number, source in sources
    ]
    found = pair.translate(orders, [requests[number].guidance for number, _ in sources])
    drafts = [
        draft
        for (number, source), translations in zip(sources, found, strict=True)
        for draft in _drafts(number, requests[number], source, translations)
    ]
    return _judged(pair, cutter, drafts, requests)


def _judged(
    pair: Pair, cutter: Cutter, drafts: list[_Draft], requests: Sequence[Request]
) -> list[list[Candidate]]:
    changes = [(requests[draft.request].full.text, draft.translation.text) for draft in drafts]
    pools: list[list[Candidate]] = [[] for _ in requests]
    for draft, verdict in zip(drafts, cutter.verdicts(changes, pair.target_lang), strict=True):
        pools[draft.request].append(_candidate(pair, requests[draft.request], draft, verdict))
    return pools


def _candidate(pair: Pair, request: Request, draft: _Draft, verdict: Verdict) -> Candidate:
    source, text = draft.source, draft.translation.text
    faults = pair.new_faults(request.source, text, request.known_faults)
    if source.text != request.source:
        copied = pair.new_faults(source.text, text, request.known_faults)
        faults += tuple(flag for flag in copied if flag.kind == "untranslated")  # a copy of the cut source
    kept_share = len(text) / len(request.full.text) / (len(source.text) / len(request.source))
    return replace(
        source,
        wording=Wording(text),
        risk=1 - risk.chance(risk.of_retranslation(source.risk, verdict, draft.behind, kept_share)),
        doubts_grammar=verdict.broken > verdict.wrong,
        loses_content=source.loses_content or not verdict.is_lossless,
        faults=faults,
    )


def _source_request(request: Request, is_light: bool) -> Request:
    share = request.middle_goal.chars / count_chars(request.full.text)
    depths = _LIGHT_DEPTHS if is_light else _LAST_CHANCE_DEPTHS if request.last_chance else _DEPTHS
    goals = tuple(Goal((math.ceil(share * depth * count_chars(request.source)),)) for depth in depths)
    terms = tuple(Term(term.spelt, term.spelt) for term in request.terms)
    return Request(
        request.source, Wording(request.source), goals, request.last_chance and not is_light, terms
    )


def _best_for_each_goal(request: Request, pool: Sequence[Candidate]) -> list[Candidate]:
    """The best cut that reaches each goal, or else the one that comes nearest."""
    allowed = [candidate for candidate in pool if candidate.is_allowed]
    chosen: dict[str, Candidate] = {}
    for goal in request.goals:
        nearest = sorted(allowed, key=lambda c: max(goal.chars - request.saved_chars(c.text), 0))
        chosen |= {candidate.text: candidate for candidate in nearest[:1]}
    return list(chosen.values())


def _drafts(number: int, request: Request, source: Candidate, found: Sequence[Translation]) -> list[_Draft]:
    """The likeliest translations that are shorter, those that reach a goal first."""
    whole = [one for one in found if one.is_whole and not stops_early(one, found)]
    shorter = [one for one in whole if request.saved_chars(one.text) > 0]
    shorter.sort(key=lambda one: not request.goals_met(one.text))
    return [
        _Draft(number, source, one, found[0].log_prob - one.log_prob) for one in shorter[:_KEPT_PER_SOURCE]
    ]
