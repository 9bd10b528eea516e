"""The neutral description of a transformer. Checkpoint readers fill it in and the export reads it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

Activation = Literal["relu", "swish", "gelu", "gelu_tanh"]


@dataclass(frozen=True)
class Linear:
    weight: np.ndarray  # [outputs, inputs]
    bias: np.ndarray | None = None  # [outputs]
    change: tuple[np.ndarray, np.ndarray] | None = None  # [outputs, rank] and [rank, inputs]

    def matrix(self) -> np.ndarray:
        """The weight with its change. It is summed when needed, so that the checkpoint can stay on disk."""
        return self.weight if self.change is None else self.weight + self.change[0] @ self.change[1]


@dataclass(frozen=True)
class Norm:
    """Layer norm, or RMS norm when there is no bias."""

    weight: np.ndarray
    bias: np.ndarray | None
    epsilon: float


@dataclass(frozen=True)
class Attention:
    query: Linear
    key: Linear
    value: Linear
    output: Linear
    norm: Norm


@dataclass(frozen=True)
class FeedForward:
    """`down(activation(up(x)) * gate(x))`, where the gate is optional."""

    up: Linear
    down: Linear
    norm: Norm
    activation: Activation
    gate: Linear | None = None


@dataclass(frozen=True)
class Layer:
    self_attention: Attention
    feed_forward: FeedForward
    cross_attention: Attention | None = None


@dataclass(frozen=True)
class SignalTable:
    """Gives a row of `table`, or with `mix`, `down(relu(up(x) + row))` of the stack's normalised input x.

    That is added to the input of every layer, times the size of that input. T5's states grow twentyfold
    from the first layer to the last, and would drown what is added only once.
    """

    table: np.ndarray  # [rows, width], or with `mix` [rows, inner]
    mix: tuple[Linear, Linear] | None = None  # up and down


@dataclass(frozen=True)
class Stack:
    """An encoder or a decoder, with its embeddings."""

    words: np.ndarray  # [vocabulary, width]
    layers: list[Layer]
    heads: int
    attention_scale: float
    pre_norm: bool
    word_scale: float = 1.0
    positions: np.ndarray | None = None  # [positions, width]
    roles: np.ndarray | None = None  # [roles, width]
    # [heads, 2 * reach + 1], by key position minus query position; farther keys take the nearest end
    distance_bias: np.ndarray | None = None
    embedding_norm: Norm | None = None
    closing_norm: Norm | None = None
    signals: tuple[SignalTable, ...] = ()

    @property
    def head_size(self) -> int:
        return len(self.layers[0].self_attention.query.weight) // self.heads


@dataclass(frozen=True)
class EncoderDecoder:
    encoder: Stack
    decoder: Stack
    head: Linear
    head_scale: float = 1.0
