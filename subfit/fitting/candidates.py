"""A wording that a sentence could get, and what is asked of those who supply them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from subfit.fitting.results import Flag
from subfit.text.wording import Wording

RISK_REFUSED = 0.5  # more likely harmful than not: an honest overrun is better
RISK_FLAGGED = 0.15
RISK_SETTLED = 0.06  # below this, looking for a better candidate does not pay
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


@dataclass(frozen=True)
class Request:
    source: str
    full: Wording  # the unshortened wording
    goals: tuple[Goal, ...]  # any one of them may make the sentence fit
    last_chance: bool = False  # try harder, and also supply what helps without fitting


Supplier = Callable[[Sequence[Request]], list[list[Candidate]]]
