"""Shorter translations: cuts of the translation, its runners-up, and translations of a cut source."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from subfit.engine.translator import Translation
from subfit.fitting import risk
from subfit.fitting.candidates import RISK_SETTLED, Candidate, Goal, Request
from subfit.fitting.checks import Facts
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.cutter.model import Cutter, Verdict
from subfit.fitting.results import Flag
from subfit.fitting.translation import Pair, Plain
from subfit.fitting.wordings import aligned_wordings
from subfit.subtitles.markup import count_chars
from subfit.text.wording import Wording

# The source is cut by the share that the translation must lose, times one of these.
_DEPTHS = (0.6, 1.0)
_LAST_CHANCE_DEPTHS = (0.3, 0.8, 1.3)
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


@dataclass(frozen=True)
class ShorterTranslations:
    pair: Pair
    plains: Mapping[str, Plain]  # by source
    cutter: Cutter

    def __call__(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        pools = self._cuts(requests)
        unsettled = {n: request for n, request in enumerate(requests) if not _is_settled(request, pools[n])}
        drafts = self._runners_up(unsettled) + self._of_cut_sources(unsettled)
        short_of_goal: dict[int, Candidate] = {}
        for number, candidate in self._judged(drafts, requests):
            pools[number].append(candidate)
            if candidate.is_allowed and _goals_left(requests[number], candidate):
                best = short_of_goal.setdefault(number, candidate)
                short_of_goal[number] = min(best, candidate, key=lambda c: c.cost + len(c.text) / 100)
        parents = {n: parent for n, parent in short_of_goal.items() if not _is_settled(requests[n], pools[n])}
        again = [
            replace(
                requests[n], full=parent.wording, goals=_goals_left(requests[n], parent), last_chance=False
            )
            for n, parent in parents.items()
        ]
        for (number, parent), found in zip(parents.items(), self._cuts(again), strict=True):
            pools[number] += [_stacked(parent, cut) for cut in found]
        return pools

    def _cuts(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        """These are held against the source too: in German, only it may show that a word is a name."""
        pools = shorten(self.cutter, self.pair.target_lang, requests)
        return [
            [
                replace(
                    cut,
                    risk=1 - risk.chance(risk.of_cut_translation(cut.risk, cut.loss)),
                    faults=self._new_faults(request, request.source, cut.text),
                )
                for cut in found
            ]
            for request, found in zip(requests, pools, strict=True)
        ]

    def _new_faults(self, request: Request, source: str, text: str) -> tuple[Flag, ...]:
        """Those of `text` as a translation of `source`, less the kinds that the plain translation has too."""
        known = {flag.kind for flag in self.plains[request.source].faults}
        faults = Facts(source, self.pair.source_lang).faults(text, self.pair.target_lang)
        return tuple(flag for flag in faults if flag.kind not in known)

    def _runners_up(self, requests: Mapping[int, Request]) -> list[_Draft]:
        drafts = []
        for number, request in requests.items():
            plain = self.plains[request.source]
            if not request.last_chance:
                drafts += _drafts(
                    number, request, Candidate(Wording(request.source)), [plain.best, *plain.others]
                )
        return drafts

    def _of_cut_sources(self, requests: Mapping[int, Request]) -> list[_Draft]:
        asked = [_source_request(request) for request in requests.values()]
        pools = shorten(self.cutter, self.pair.source_lang, asked)
        sources = [
            (number, source)
            for number, request, pool in zip(requests, asked, pools, strict=True)
            for source in _best_for_each_goal(request, pool)
        ]
        budgets = [round(count_chars(requests[number].full.text) * _SEARCH_ROOM) for number, _ in sources]
        names = [self.plains[requests[number].source].withheld_names for number, _ in sources]
        found = self.pair.translate([source.text for _, source in sources], names, budgets)
        return [
            draft
            for (number, source), translations in zip(sources, found, strict=True)
            for draft in _drafts(number, requests[number], source, translations)
        ]

    def _judged(self, drafts: list[_Draft], requests: Sequence[Request]) -> list[tuple[int, Candidate]]:
        source_lang, lang = self.pair.source_lang, self.pair.target_lang
        asked, texts = [requests[draft.request] for draft in drafts], [d.translation.text for d in drafts]
        changes = [(request.full.text, text) for request, text in zip(asked, texts, strict=True)]
        verdicts: Sequence[Verdict | None] = (
            self.cutter.judge(changes, lang) if lang in LANGUAGES else [None] * len(drafts)
        )
        wordings = aligned_wordings(
            self.cutter, [request.source for request in asked], source_lang, texts, lang
        )
        return [
            (draft.request, self._candidate(request, draft, verdict, wording))
            for request, draft, verdict, wording in zip(asked, drafts, verdicts, wordings, strict=True)
        ]

    def _candidate(
        self, request: Request, draft: _Draft, verdict: Verdict | None, wording: Wording
    ) -> Candidate:
        source = draft.source
        faults = self._new_faults(request, request.source, wording.text)
        copied = self._new_faults(request, source.text, wording.text)
        faults += tuple(flag for flag in copied if flag.kind == "untranslated")  # a copy of the cut source
        kept_share = len(wording.text) / len(request.full.text) / (len(source.text) / len(request.source))
        return replace(
            source,
            wording=wording,
            risk=1 - risk.chance(risk.of_retranslation(source.risk, verdict, draft.behind, kept_share)),
            doubts_grammar=verdict is not None and verdict.broken > verdict.wrong,
            loses_content=source.loses_content or verdict is None or not verdict.is_lossless,
            faults=faults,
        )


def _saved_chars(request: Request, text: str) -> int:
    return count_chars(request.full.text) - count_chars(text)


def _goals_left(request: Request, candidate: Candidate) -> tuple[Goal, ...]:
    saved = _saved_chars(request, candidate.text)
    return tuple(Goal((goal.chars - saved,)) for goal in request.goals if goal.chars > saved)


def _is_settled(request: Request, pool: Sequence[Candidate]) -> bool:
    return any(c.is_allowed and c.risk < RISK_SETTLED and not _goals_left(request, c) for c in pool)


def _source_request(request: Request) -> Request:
    share = sorted(goal.chars for goal in request.goals)[len(request.goals) // 2] / count_chars(
        request.full.text
    )
    depths = _LAST_CHANCE_DEPTHS if request.last_chance else _DEPTHS
    goals = tuple(Goal((math.ceil(share * depth * count_chars(request.source)),)) for depth in depths)
    return Request(request.source, Wording(request.source), goals, request.last_chance)


def _best_for_each_goal(request: Request, pool: Sequence[Candidate]) -> list[Candidate]:
    """The best cut that reaches each goal, or else the one that comes nearest."""
    allowed = [candidate for candidate in pool if candidate.is_allowed]
    chosen: dict[str, Candidate] = {}
    for goal in request.goals:
        nearest = sorted(allowed, key=lambda c: max(goal.chars - _saved_chars(request, c.text), 0))
        chosen |= {candidate.text: candidate for candidate in nearest[:1]}
    return list(chosen.values())


def _drafts(number: int, request: Request, source: Candidate, found: Sequence[Translation]) -> list[_Draft]:
    """The likeliest translations that are shorter, those that reach a goal first."""
    least = min(goal.chars for goal in request.goals)
    shorter = [one for one in found if _saved_chars(request, one.text) > 0 and not _stops_early(one, found)]
    shorter.sort(key=lambda one: _saved_chars(request, one.text) < least)
    return [
        _Draft(number, source, one, found[0].log_prob - one.log_prob) for one in shorter[:_KEPT_PER_SOURCE]
    ]


def _stops_early(translation: Translation, found: Sequence[Translation]) -> bool:
    """Whether another hypothesis has the same words and goes on, as with a German verb at the end."""
    start = translation.text.rstrip(".?!") + " "
    return any(other.text.startswith(start) for other in found)


def _stacked(parent: Candidate, cut: Candidate) -> Candidate:
    return Candidate(
        cut.wording,
        risk=1 - (1 - parent.risk) * (1 - cut.risk),
        doubts_grammar=max(parent, cut, key=lambda candidate: candidate.risk).doubts_grammar,
        loss=parent.loss + cut.loss,
        loses_content=parent.loses_content or cut.loses_content,
        dropped=parent.dropped + cut.dropped,
        faults=cut.faults,
    )
