"""An adapter file: low-rank changes to one base model's weights, and the tables of its length signals."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

from subfit.engine.editing import Editing
from subfit.engine.signals import Signal
from subfit.errors import SubfitError

FORMAT = 1
METADATA_KEY = "subfit-adapter"

Pair = tuple[str, str]  # source and target language


@dataclass(frozen=True)
class Adapter:
    """The tensors are `NAME.a` and `NAME.b`, whose product b @ a is added to `NAME.weight`, and for the
    signal numbered N, `signal.N.table`, with `signal.N.up` and `signal.N.down` if it is an embedding.
    """

    path: Path
    id: str
    base: str  # a hub id, or the name of a folder
    base_sample: tuple[str, str]  # the name of one of the base's tensors, and its `digest`
    pairs: tuple[Pair, ...]
    signals: tuple[Signal, ...]
    editing: Editing | None  # None if it translates

    def tensors(self) -> dict[str, np.ndarray]:
        with safe_open(self.path, "numpy") as file:
            return {name: file.get_tensor(name).astype(np.float32) for name in file.offset_keys()}

    def is_for(self, weights: dict[str, np.ndarray]) -> bool:
        name, expected = self.base_sample
        return name in weights and digest(weights[name]) == expected

    def covers(self, source_lang: str, target_lang: str) -> bool:
        return (source_lang.partition("-")[0], target_lang.partition("-")[0]) in {
            (source.partition("-")[0], target.partition("-")[0]) for source, target in self.pairs
        }


def digest(tensor: np.ndarray) -> str:
    """The same for a checkpoint in single and in half precision, and wherever it is kept."""
    return hashlib.sha256(tensor[:16].astype(np.float16).tobytes()).hexdigest()[:16]


def read_adapter(path: Path) -> Adapter:
    if not path.is_file():
        raise SubfitError(f"There is no adapter file {path}. Give one that `subfit train` wrote, or none.")
    try:
        with safe_open(path, "numpy") as file:
            about = json.loads((file.metadata() or {})[METADATA_KEY])
        if about["format"] > FORMAT:
            raise SubfitError(f"The adapter {path} is from a newer subfit. Upgrade subfit to use it.")
        name, sample = about["base_sample"]
        pairs = tuple((source, target) for source, target in about["pairs"])
        signals = tuple(Signal(**signal) for signal in about["signals"])
        editing = Editing(**about["editing"]) if "editing" in about else None
        return Adapter(path, about["id"], about["base"], (name, sample), pairs, signals, editing)
    except (SafetensorError, OSError, LookupError, TypeError, ValueError) as error:
        raise SubfitError(
            f"{path} is not a subfit adapter, or is damaged. Give a file that `subfit train` wrote."
        ) from error
