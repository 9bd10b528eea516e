"""Encoder graphs.

Inputs: `ids`, `positions` and, if the stack has them, `roles` [batch, length]; and `padding`
[batch, 1, 1 or length, length], which is added to the attention scores.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from subfit.engine.export.blocks import Blocks
from subfit.engine.export.graph import Graph, ints, open_weights
from subfit.engine.network import Attention, Stack


def write_text_encoder(stack: Stack, path: Path, int8: bool, on_layer: Callable[[], None]) -> None:
    """Outputs: `middle` and `last` [batch, length, width], after half of the layers and after all."""
    with open_weights(path.parent) as weights_file:
        graph = Graph(weights_file)
        states = encode(Blocks(graph, stack, int8), on_layer)
    graph.output("middle", states[len(states) // 2 - 1])
    graph.output("last", states[-1])
    graph.save(path)


def encode(blocks: Blocks, on_layer: Callable[[], None]) -> list[str]:
    """The states after each layer."""
    graph, stack = blocks.graph, blocks.stack
    names = ["ids", "positions"] if stack.roles is None else ["ids", "positions", "roles"]
    x = blocks.embed(*(graph.input(name, np.int64, ["batch", "length"]) for name in names))
    bias = _attention_bias(blocks)
    states, signalled = [], blocks.length_signal(x)
    for layer in stack.layers:
        attention = layer.self_attention
        x = blocks.residual(signalled(x), attention.norm, partial(_self_attention, blocks, attention, bias))
        x = blocks.feed_forward(x, layer.feed_forward)
        states.append(x)
        on_layer()
    return states


def _attention_bias(blocks: Blocks) -> str:
    """[batch, heads or 1, length, length]"""
    graph = blocks.graph
    padding = graph.input("padding", np.float32, ["batch", 1, "queries", "length"])
    length = graph.op("Shape", "ids", start=1)  # [1]
    if blocks.stack.distance_bias is None:
        return graph.op("Expand", padding, graph.op("Concat", length, ints(1), axis=0))
    positions = graph.reshape(graph.op("Gather", "positions", np.int64(0)), -1, 1)
    by_distance = blocks.distance_bias(blocks.stack.distance_bias, positions, graph.op("Squeeze", length))
    return graph.op("Add", padding, by_distance)


def _self_attention(blocks: Blocks, attention: Attention, bias: str, x: str) -> str:
    query, keys, values = blocks.fused(x, attention.query, attention.key, attention.value)
    return blocks.linear(blocks.attend(query, keys, values, bias), attention.output)
