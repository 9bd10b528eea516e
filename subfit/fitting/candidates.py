"""A wording that a sentence could get, and what is asked of those who supply them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from subfit.fitting.results import Flag
from subfit.subtitles.markup import count_chars
from subfit.text.glossary import Term
from subfit.text.wording import Wording

RISK_REFUSED = 0.5  # more likely harmful than not: an honest overrun is better
RISK_FLAGGED = 0.15
RISK_FAIR = 0.3  # below this, a costly search for a better candidate does not pay
RISK_SETTLED = 0.06  # below this, no search does
LOSS_PRICE = 0.4  # losing a quarter of the content is as bad as a risk of 0.1


@dataclass(frozen=True)
class Candidate:
    wording: Wording
    risk: float = 0.0  # the chance that shortening broke the sentence or changed its meaning
    doubts_grammar: bool = False  # that is the likelier of the two
    loss: float = 0.0  # the share of the content that is gone
    loses_content: bool = False  # more than fillers and long-winded wording
    dropped: tuple[str, ...] = ()
    faults: tuple[Flag, ...] = ()  # what the rules found
    is_cut: bool = False  # out of a translation, so that cutting it again finds nothing new

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def cost(self) -> float:
        return self.risk + LOSS_PRICE * self.loss

    @property
    def is_harmless(self) -> bool:
        """Worth taking even if the sentence still overruns."""
        return not self.loses_content and self.risk < RISK_FLAGGED

    @property
    def is_allowed(self) -> bool:
        return self.risk < RISK_REFUSED and not self.faults


@dataclass(frozen=True)
class Goal:
    """How many characters must go from each part of a text."""

    excess_chars: tuple[int, ...]
    part_starts: tuple[int, ...] = (0,)  # offsets into the text

    @property
    def chars(self) -> int:
        return sum(self.excess_chars)


class Guidance(NamedTuple):
    """How a source is changed so that the search produces certain terms."""

    swapped: tuple[Term, ...] = ()  # put in as they are wanted; the model copies them, with their grammar
    withheld: tuple[Term, ...] = ()  # replaced by labels, which the model cannot help carrying through


UNGUIDED = Guidance()


@dataclass(frozen=True)
class Request:
    source: str
    full: Wording  # the unshortened wording
    goals: tuple[Goal, ...]  # any one of them may make the sentence fit
    last_chance: bool = False  # try harder, and also supply what helps without fitting
    terms: tuple[Term, ...] = ()  # of the glossary; those that `full` has must stay
    guidance: Guidance = UNGUIDED  # what the unshortened translation needed
    known_faults: tuple[Flag, ...] = ()  # and what it has
    earlier: tuple[Candidate, ...] = ()  # what has been supplied so far

    @property
    def middle_goal(self) -> Goal:
        return sorted(self.goals, key=lambda goal: goal.chars)[len(self.goals) // 2]

    def saved_chars(self, text: str) -> int:
        return count_chars(self.full.text) - count_chars(text)

    def goals_met(self, text: str) -> int:
        return sum(goal.chars <= self.saved_chars(text) for goal in self.goals)

    @property
    def has_fair_fit(self) -> bool:
        fair = (one for one in self.earlier if one.is_allowed and one.risk < RISK_FAIR)
        return any(self.saved_chars(one.text) >= self.middle_goal.chars for one in fair)

    def is_settled_by(self, pool: Sequence[Candidate]) -> bool:
        safe = (candidate for candidate in pool if candidate.is_allowed and candidate.risk < RISK_SETTLED)
        return any(self.goals_met(candidate.text) == len(self.goals) for candidate in safe)


Supplier = Callable[[Sequence[Request]], list[list[Candidate]]]


def gather(suppliers: Sequence[Supplier], requests: Sequence[Request]) -> list[list[Candidate]]:
    """Each supplier gets the requests that those before it have not settled."""
    pools: list[list[Candidate]] = [[] for _ in requests]
    for supplier in suppliers:
        open_ = [
            (replace(request, earlier=(*request.earlier, *pool)), pool)
            for request, pool in zip(requests, pools, strict=True)
            if not request.is_settled_by(pool)
        ]
        for (_, pool), found in zip(open_, supplier([request for request, _ in open_]), strict=True):
            pool += found
    return pools


def stacked(parent: Candidate, cut: Candidate) -> Candidate:
    """`cut`, which was made from `parent`, with the risks and losses of both."""
    return Candidate(
        cut.wording,
        risk=1 - (1 - parent.risk) * (1 - cut.risk),
        doubts_grammar=max(parent, cut, key=lambda candidate: candidate.risk).doubts_grammar,
        loss=parent.loss + cut.loss,
        loses_content=parent.loses_content or cut.loses_content,
        dropped=parent.dropped + cut.dropped,
        faults=cut.faults,
        is_cut=True,
    )
