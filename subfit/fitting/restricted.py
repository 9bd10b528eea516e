"""The baseline of Niehues 2020: the search is made to end at the limit, whatever it was saying."""

from collections.abc import Sequence

from subfit.fitting.candidates import RISK_FLAGGED, Candidate, Request
from subfit.fitting.translation import Pair
from subfit.subtitles.markup import count_chars
from subfit.text.wording import Wording


def restricted_translations(pair: Pair, requests: Sequence[Request]) -> list[list[Candidate]]:
    """Nothing checks these, so each is risky enough to be flagged."""
    budgets = [max(count_chars(r.full.text) - max(goal.chars for goal in r.goals), 1) for r in requests]
    sources = [request.source for request in requests]
    found = pair.translator.translate(sources, pair.options.beam, budgets, pair.options.restricted)
    return [
        [
            Candidate(Wording(one.text), RISK_FLAGGED, doubts_grammar=True, loses_content=True)
            for one in some[:1]
        ]
        for some in found
    ]
