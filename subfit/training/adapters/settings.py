"""What an adapter is trained on, and how."""

from dataclasses import dataclass
from pathlib import Path

from subfit.engine.editing import Editing
from subfit.engine.signals import Signal
from subfit.errors import SubfitError

MAX_RANK = 256


@dataclass(frozen=True)
class Example:
    source_lang: str
    target_lang: str
    source: str
    target: str
    shortened: bool = False  # not what the model should write when it is free to choose the length


@dataclass(frozen=True)
class Settings:
    model: str  # a catalog name, a hub id or a folder
    signals: tuple[Signal, ...] = (Signal(),)
    rank: int = 16
    epochs: float = 1
    rate: float = 6e-4  # in a long run, noise from a higher one piles up and spoils what the base knows
    weight_decay: float = 1
    decay_share: float = 0.6  # the last part of the run, in which the rate falls to zero
    unlabelled_share: float = 0.5  # of the examples that were not shortened, these get no length
    start: Path | None = None  # an adapter to go on from
    device: str = "auto"
    editing: Editing | None = None  # then each example's source has its draft as a second line

    def __post_init__(self) -> None:
        if not 1 <= self.rank <= MAX_RANK:
            raise SubfitError(f"--rank is {self.rank}; give a number from 1 to {MAX_RANK}.")
        if not 0 < self.epochs <= 1000:
            raise SubfitError(f"--epochs is {self.epochs:g}; give a number above 0 and up to 1000.")
