"""Asks each source of shorter translations in turn, for the sentences that are not settled yet."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from subfit.fitting import risk
from subfit.fitting.candidates import Candidate, Goal, Request, Supplier, gather, stacked
from subfit.fitting.cuts.shortener import shorten
from subfit.fitting.cutter.model import Cutter
from subfit.fitting.retranslations import of_cut_sources, runners_up
from subfit.fitting.rewrites import rewrites
from subfit.fitting.translation import Pair, Plain
from subfit.fitting.wordings import aligned_wordings
from subfit.text.wording import Wording


@dataclass(frozen=True)
class ShorterTranslations:
    pair: Pair
    plains: Mapping[str, Plain]  # by source
    aligned: Collection[str]  # the sources whose wordings need origins
    cutter: Callable[[], Cutter]

    def __call__(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        requests = [self._informed(request) for request in requests]
        pools = gather(self._suppliers(requests[0].last_chance), requests)
        parents = [
            (number, parent)
            for number, (request, pool) in enumerate(zip(requests, pools, strict=True))
            for parent in _worth_cutting(request, pool)
        ]
        again = [
            replace(
                requests[n], full=parent.wording, goals=_goals_left(requests[n], parent), last_chance=False
            )
            for n, parent in parents
        ]
        for (number, parent), found in zip(parents, self._cuts(again), strict=True):
            pools[number] += [stacked(parent, cut) for cut in found]
        return pools

    def _informed(self, request: Request) -> Request:
        plain, terms = self.plains[request.source], self.pair.glossary.terms_in(request.source)
        return replace(request, terms=terms, guidance=plain.guidance, known_faults=plain.faults)

    def _suppliers(self, last_chance: bool) -> list[Supplier]:
        """The cheapest first."""
        translating: list[Supplier] = [] if last_chance else [self._runners_up]
        if self.pair.translator.is_length_aware:
            translating += [partial(rewrites, self.pair, self.cutter()), *[self._last_resort] * last_chance]
        else:
            translating.append(partial(of_cut_sources, self.pair, self.cutter()))
        return [self._cuts, *(partial(self._with_origins, supplier) for supplier in translating)]

    def _last_resort(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        lacking = [request for request in requests if not request.has_fair_fit]
        found = iter(of_cut_sources(self.pair, self.cutter(), lacking))
        return [[] if request.has_fair_fit else next(found) for request in requests]

    def _runners_up(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        return runners_up(self.pair, self.cutter(), requests, [self.plains[one.source] for one in requests])

    def _cuts(self, requests: Sequence[Request]) -> list[list[Candidate]]:
        """These are held against the source too: in German, only it may show that a word is a name."""
        pools = shorten(self.cutter(), self.pair.target_lang, requests)
        return [
            [
                replace(
                    cut,
                    risk=1 - risk.chance(risk.of_cut_translation(cut.risk, cut.loss)),
                    faults=self.pair.new_faults(request.source, cut.text, request.known_faults),
                    wording=cut.wording if request.full.origins else replace(cut.wording, origins=None),
                    is_cut=True,
                )
                for cut in found
            ]
            for request, found in zip(requests, pools, strict=True)
        ]

    def _with_origins(self, supplier: Supplier, requests: Sequence[Request]) -> list[list[Candidate]]:
        pools, pair = supplier(requests), self.pair
        wanted = [
            (request.source, candidate.text)
            for request, pool in zip(requests, pools, strict=True)
            for candidate in pool
            if candidate.is_allowed and request.source in self.aligned
        ]
        sources, texts = [source for source, _ in wanted], [text for _, text in wanted]
        found = aligned_wordings(self.cutter(), sources, pair.source_lang, texts, pair.target_lang)
        wordings: dict[tuple[str, str], Wording] = dict(zip(wanted, found, strict=True))
        return [
            [replace(c, wording=wordings.get((request.source, c.text), c.wording)) for c in pool]
            for request, pool in zip(requests, pools, strict=True)
        ]


def _worth_cutting(request: Request, pool: Sequence[Candidate]) -> list[Candidate]:
    """The most promising of the translations that fall short, if there is one."""
    whole = (one for one in (*request.earlier, *pool) if one.is_allowed and not one.is_cut)
    short = [] if request.is_settled_by(pool) else [one for one in whole if _goals_left(request, one)]
    return sorted(short, key=lambda one: one.cost + len(one.text) / 100)[:1]


def _goals_left(request: Request, candidate: Candidate) -> tuple[Goal, ...]:
    saved = request.saved_chars(candidate.text)
    return tuple(Goal((goal.chars - saved,)) for goal in request.goals if goal.chars > saved)
