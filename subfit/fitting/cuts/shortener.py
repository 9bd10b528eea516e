"""Shortens sentences within their language: the cutter proposes, and the checker judges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from subfit.fitting import risk
from subfit.fitting.candidates import RISK_SETTLED, Candidate, Request
from subfit.fitting.cuts.drafts import Cut, Cuts
from subfit.fitting.cuts.fillers import without_fillers
from subfit.fitting.cutter.inputs import LANGUAGES
from subfit.fitting.cutter.model import Cutter, Reading, Verdict
from subfit.text.align import derived
from subfit.text.phrasing import break_costs
from subfit.text.wording import Wording

_ROUNDS = (1, 3)  # how many cuts are judged for a goal, as long as none has settled it
_LAST_CHANCE_ROUNDS = (2, 4)


@dataclass
class _Search:
    """One sentence's way through its cuts."""

    original: Wording
    streams: list[Iterator[Cut]]  # one for each goal that is still open
    found: dict[str, Candidate] = field(default_factory=dict)


def shorten(cutter: Cutter, lang: str, requests: Sequence[Request]) -> list[list[Candidate]]:
    """Cuts of each request's full wording, cheapest first."""
    if lang not in LANGUAGES or not requests:
        return without_fillers(requests, lang)
    readings = cutter.read([request.full.text for request in requests], lang)
    searches = [_start(cutter, *pair) for pair in zip(readings, requests, strict=True)]
    for count in _LAST_CHANCE_ROUNDS if requests[0].last_chance else _ROUNDS:
        drawn = [[list(islice(stream, count)) for stream in search.streams] for search in searches]
        fresh = [
            (search, cut)
            for search, lists in zip(searches, drawn, strict=True)
            for cut in {cut.text: cut for cuts in lists for cut in cuts}.values()
            if cut.text not in search.found
        ]
        verdicts = cutter.judge([(search.original.text, cut.text) for search, cut in fresh], lang)
        for (search, cut), verdict in zip(fresh, verdicts, strict=True):
            search.found[cut.text] = _candidate(search.original, cut, verdict)
        for search, lists in zip(searches, drawn, strict=True):
            risks = [min((search.found[cut.text].risk for cut in cuts), default=0) for cuts in lists]
            search.streams = [
                s for s, least in zip(search.streams, risks, strict=True) if least > RISK_SETTLED
            ]
    return [sorted(search.found.values(), key=lambda candidate: candidate.cost) for search in searches]


def _start(cutter: Cutter, reading: Reading, request: Request) -> _Search:
    cuts = Cuts(reading, cutter, request.terms)
    streams = [cuts.reaching(goal) for goal in request.goals]
    if request.last_chance:
        streams.append(iter(cuts.falling_short()))
    full = request.full
    return _Search(Wording(full.text, full.break_costs or break_costs(reading.tree), full.origins), streams)


def _candidate(original: Wording, cut: Cut, verdict: Verdict) -> Candidate:
    return Candidate(
        derived(original, cut.text),
        risk=1 - risk.chance(risk.of_cut(verdict, cut.safe, cut.loss)),
        doubts_grammar=verdict.broken > verdict.wrong,
        loss=cut.loss,
        loses_content=not verdict.is_lossless,
        dropped=tuple(original.text[edit.start : edit.end] for edit in cut.edits if not edit.change.new),
    )
