"""Puts an adapter into a checkpoint. Its changes are added to the weights, so they cost no time."""

from dataclasses import replace

import numpy as np

from subfit.engine.adapter import Adapter
from subfit.engine.checkpoints.checkpoint import Checkpoint
from subfit.engine.checkpoints.weights import Weights
from subfit.engine.network import Linear, SignalTable


def merged(weights: Weights, adapter: Adapter) -> Weights:
    tensors = adapter.tensors()
    names = [name.removesuffix(".a") for name in tensors if name.endswith(".a")]
    return replace(weights, changes={name: (tensors[f"{name}.b"], tensors[f"{name}.a"]) for name in names})


def with_signals(checkpoint: Checkpoint, adapter: Adapter) -> Checkpoint:
    tensors, network, vocabulary = adapter.tensors(), checkpoint.network, checkpoint.vocabulary

    def tables(in_source: bool) -> tuple[SignalTable, ...]:
        numbers = [
            number for number, signal in enumerate(adapter.signals) if signal.is_in_source == in_source
        ]
        return tuple(_table(tensors, f"signal.{number}") for number in numbers)

    network = replace(
        network,
        encoder=replace(network.encoder, signals=tables(True)),
        decoder=replace(network.decoder, signals=tables(False)),
    )
    vocabulary = vocabulary.adapted(adapter.pairs, adapter.signals, adapter.editing)
    return replace(checkpoint, network=network, vocabulary=vocabulary)


def _table(tensors: dict[str, np.ndarray], name: str) -> SignalTable:
    mix = (
        (Linear(tensors[f"{name}.up"]), Linear(tensors[f"{name}.down"])) if f"{name}.up" in tensors else None
    )
    return SignalTable(tensors[f"{name}.table"], mix)
