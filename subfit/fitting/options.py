"""Which translation model is used, and how it is searched."""

from dataclasses import dataclass
from typing import Literal, get_args

from subfit.errors import SubfitError

Unit = Literal["tokens", "chars"]

DEVICES = ("auto", "cpu", "cuda")
MAX_BEAM = 32


@dataclass(frozen=True)
class Options:
    model: str | None = None  # a hub name or a folder; None takes the catalog's model for the pair
    beam: int = 4
    device: str = "auto"
    restricted: Unit | None = None  # end each sentence at its budget, counted in this unit
    adapter: str | None = None  # a file, or "none"; None takes the one that ships for the model, if any
    paraphrase: bool = False  # compress also rewords with the model
    simplify: bool = False  # every sentence gets plainer words

    def __post_init__(self) -> None:
        if not 1 <= self.beam <= MAX_BEAM:
            raise SubfitError(f"--beam is {self.beam}; give a number from 1 to {MAX_BEAM}.")
        if self.device not in DEVICES:
            raise SubfitError(f"--device is {self.device!r}; give auto, cpu or cuda.")
        if self.restricted not in (None, *get_args(Unit)):
            raise SubfitError(f"--restricted is {self.restricted!r}; give tokens or chars.")
