"""The baseline of Niehues 2020: the search is made to end at the limit, whatever it was saying."""

from collections.abc import Sequence

from subfit.engine.translator import Aim, Order, Search
from subfit.fitting.candidates import RISK_FLAGGED, Candidate, Request
from subfit.fitting.translation import Pair
from subfit.subtitles.markup import count_chars
from subfit.text.wording import Wording


def restricted_translations(pair: Pair, requests: Sequence[Request]) -> list[list[Candidate]]:
    """Nothing checks these, so each is risky enough to be flagged."""
    count = pair.options.restricted or "chars"
    orders = []
    for request in requests:
        chars = max(count_chars(request.full.text) - max(goal.chars for goal in request.goals), 1)
        # The same share of the source's tokens as the budget is of its characters.
        tokens_per_char = pair.translator.tokenizer.length(request.source, "tokens") / count_chars(
            request.source
        )
        aim = Aim(chars, tokens := max(round(chars * tokens_per_char), 1))
        orders.append(Order(request.source, chars if count == "chars" else tokens, aim))
    found = pair.translator.translate(orders, Search(pair.options.beam, count, restricted=True))
    return [
        [
            Candidate(Wording(one.text), RISK_FLAGGED, doubts_grammar=True, loses_content=True)
            for one in some[:1]
        ]
        for some in found
    ]
