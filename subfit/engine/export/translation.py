"""The three graphs of a translation model.

encoder.onnx  gives `source.N`: the keys and values [batch, heads, length, size] of each decoder layer.
step.onnx     advances every hypothesis (a row) by one token; see `_Step` for its inputs.
take.onnx     picks rows of a tensor, so that caches can shrink and grow without leaving their device.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from subfit.engine.export.blocks import Blocks, write_overflow_probe
from subfit.engine.export.encoder import encode
from subfit.engine.export.graph import Graph, ints, open_weights
from subfit.engine.export.head import rank_tokens
from subfit.engine.network import Attention, EncoderDecoder
from subfit.engine.vocabulary import Vocabulary


def write_translation_graphs(
    network: EncoderDecoder, vocabulary: Vocabulary, folder: Path, int8: bool, on_layer: Callable[[], None]
) -> None:
    with open_weights(folder) as weights_file:
        encoder, step, take = Graph(weights_file), Graph(weights_file), Graph(weights_file)
        _encode_source(Blocks(encoder, network.encoder, int8), network, on_layer)
        decoder = Blocks(step, network.decoder, int8)
        rank_tokens(
            decoder, _Step(decoder).decode(on_layer), network, np.array(vocabulary.output_ids, np.int64)
        )
        write_overflow_probe(weights_file, folder)
        tensor, rows = take.input("tensor", np.float32, None), take.input("rows", np.int64, ["rows"])
        take.output("taken", take.op("Gather", tensor, rows))
    for name, graph in {"encoder": encoder, "step": step, "take": take}.items():
        graph.save(folder / f"{name}.onnx")


def _cross_attentions(network: EncoderDecoder) -> Sequence[Attention]:
    return [layer.cross_attention for layer in network.decoder.layers if layer.cross_attention]


def _encode_source(blocks: Blocks, network: EncoderDecoder, on_layer: Callable[[], None]) -> None:
    graph, decoder = blocks.graph, network.decoder
    states = blocks.norm(encode(blocks, on_layer)[-1], network.encoder.closing_norm)
    projections = [
        linear for attention in _cross_attentions(network) for linear in (attention.key, attention.value)
    ]
    for index, linear in enumerate(projections):
        by_head = graph.reshape(blocks.linear(states, linear), 0, 0, decoder.heads, decoder.head_size)
        graph.output(f"source.{index}", graph.op("Transpose", by_head, perm=[0, 2, 1, 3]))


class _Step:
    """One decoder step, for any number of hypotheses per sentence.

    Keys and values of earlier tokens stay where they were written, in slots of `cache.N`. A hypothesis is a
    path through the slots, so choosing among hypotheses moves nothing. For cross-attention the hypotheses of
    a sentence act as its query positions, so they share one copy of the source.
    """

    def __init__(self, blocks: Blocks) -> None:
        self._blocks, self._graph = blocks, blocks.graph
        graph, heads = blocks.graph, blocks.stack.heads
        self._tokens = graph.input("tokens", np.int64, ["rows", 1])
        self._position = graph.input("position", np.int64, [1, 1])
        paths = graph.input(
            "paths", np.int64, ["rows", 1, "steps"]
        )  # the last slot is this step's, to be filled
        self._grid = graph.input("grid", np.int64, ["sentences", "beam"])  # the row at each query position
        self._places = graph.input("places", np.int64, ["rows"])  # each row's place in the flattened grid
        padding = graph.input("padding", np.float32, ["sentences", 1, 1, "length"])

        # A slot takes one line of the cache for each head: [rows, heads, steps].
        self._lines = graph.op("Add", graph.op("Mul", paths, ints(heads)), ints(*range(heads))[:, None])
        self._new_lines = graph.op("Gather", self._lines, ints(-1), axis=2)
        beam = graph.op("Shape", self._grid, start=1)
        self._source_bias = graph.op("Expand", padding, graph.op("Concat", beam, ints(1), axis=0))
        self._own_bias = ""
        if (table := blocks.stack.distance_bias) is not None:
            steps = graph.op("Squeeze", graph.op("Shape", paths, start=2))
            self._own_bias = blocks.distance_bias(table, self._position, steps)

    def decode(self, on_layer: Callable[[], None]) -> str:
        """The final states, [rows, 1, width]."""
        blocks = self._blocks
        x = blocks.embed(self._tokens, self._position)
        for index, layer in enumerate(blocks.stack.layers):
            own, cross = layer.self_attention, layer.cross_attention
            assert cross
            x = blocks.residual(x, own.norm, partial(self._self_attention, own, 2 * index))
            x = blocks.residual(x, cross.norm, partial(self._cross_attention, cross, 2 * index))
            x = blocks.feed_forward(x, layer.feed_forward)
            on_layer()
        return blocks.norm(x, blocks.stack.closing_norm)

    def _self_attention(self, attention: Attention, index: int, x: str) -> str:
        blocks = self._blocks
        query, key, value = blocks.fused(x, attention.query, attention.key, attention.value)
        keys, values = self._remember(key, index), self._remember(value, index + 1)
        return blocks.linear(blocks.attend(query, keys, values, self._own_bias), attention.output)

    def _remember(self, new: str, index: int) -> str:
        """Stores this step's keys or values and gives each path's: [rows, heads, steps, size]."""
        graph, stack = self._graph, self._blocks.stack
        cache = graph.input(f"cache.{index}", np.float32, ["lines", stack.head_size])
        filled = graph.op(
            "ScatterND", cache, self._new_lines, graph.reshape(new, 0, stack.heads, stack.head_size)
        )
        history = graph.op("Gather", filled, self._lines)
        graph.output(f"filled.{index}", filled)  # bound to the input's memory, so that nothing is copied
        return history

    def _cross_attention(self, attention: Attention, index: int, x: str) -> str:
        blocks, graph, stack = self._blocks, self._graph, self._blocks.stack
        shape: list[int | str] = ["sentences", stack.heads, "length", stack.head_size]
        keys, values = (graph.input(f"source.{number}", np.float32, shape) for number in (index, index + 1))
        queries = graph.op("Gather", graph.reshape(blocks.linear(x, attention.query), 0, -1), self._grid)
        mixed = blocks.attend(queries, keys, values, self._source_bias)  # [sentences, beam, inner]
        by_row = graph.op("Gather", graph.reshape(mixed, -1, 1, stack.heads * stack.head_size), self._places)
        return blocks.linear(by_row, attention.output)
