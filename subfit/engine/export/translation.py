"""The graphs of a translation model.

encoder.onnx    gives the source's `states`.
source.onnx     turns those into `source.N`: the keys and values that each decoder layer attends to.
step.onnx       advances every hypothesis (a row) by one token; see `_Step` for its inputs.
head.NAME.onnx  ranks the next tokens; head.NAME.npy lists those that it knows.
take.onnx       picks rows of a tensor, so that caches can shrink and grow without leaving their device.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from subfit.engine.checkpoints.checkpoint import Checkpoint
from subfit.engine.export.blocks import Blocks
from subfit.engine.export.encoder import encode
from subfit.engine.export.graph import RUNTIME_DOMAIN, Graph, ints, open_weights
from subfit.engine.export.head import rank_tokens
from subfit.engine.network import Attention
from subfit.engine.vocabulary import ANY_LANGUAGE, head_name


def write_translation_graphs(
    checkpoint: Checkpoint, folder: Path, int8: bool, on_layer: Callable[[], None]
) -> None:
    network = checkpoint.network
    with open_weights(folder) as weights_file:
        graphs = {name: Graph(weights_file) for name in ("encoder", "source", "step", "take")}
        encoder = Blocks(graphs["encoder"], network.encoder, int8)
        encoder.graph.output(
            "states", encoder.norm(encode(encoder, on_layer)[-1], network.encoder.closing_norm)
        )
        _project_source(Blocks(graphs["source"], network.decoder, int8))
        graphs["step"].output("states", _Step(Blocks(graphs["step"], network.decoder, int8)).decode(on_layer))
        for name, ids in _heads(checkpoint, int8).items():
            graphs[name] = Graph(weights_file)
            rank_tokens(Blocks(graphs[name], network.decoder, int8), network, ids)
            np.save(folder / f"{name}.npy", ids)
        take = graphs["take"]
        tensor, rows = take.input("tensor", np.float32, None), take.input("rows", np.int64, ["rows"])
        take.output("taken", take.op("Gather", tensor, rows))
    for name, graph in graphs.items():
        graph.save(folder / f"{name}.onnx")


def _heads(checkpoint: Checkpoint, int8: bool) -> dict[str, np.ndarray]:
    """The ids of each head. Float graphs are for the GPU, where a shortlist saves nothing."""
    every, end = np.array(checkpoint.vocabulary.output_ids, np.int64), checkpoint.vocabulary.end_id
    lists = {ANY_LANGUAGE: every} | (checkpoint.shortlists if int8 else {})
    return {head_name(lang): np.intersect1d(every, [*ids, end]) for lang, ids in lists.items()}


def _project_source(blocks: Blocks) -> None:
    """Keys come transposed, [batch, heads, size, length], and values as [batch, heads, length, size]."""
    graph, stack = blocks.graph, blocks.stack
    states = graph.input("states", np.float32, ["batch", "length", "width"])
    for index, layer in enumerate(stack.layers):
        assert layer.cross_attention
        projections = {(0, 2, 3, 1): layer.cross_attention.key, (0, 2, 1, 3): layer.cross_attention.value}
        for number, (order, linear) in enumerate(projections.items(), 2 * index):
            by_head = graph.reshape(blocks.linear(states, linear), 0, 0, stack.heads, stack.head_size)
            graph.output(f"source.{number}", graph.op("Transpose", by_head, perm=order))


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
        paths = graph.input("paths", np.int64, ["rows", 1, "steps"])  # the last slot is this step's
        grid = graph.input("grid", np.int64, ["sentences", 1, "beam"])  # the row at each query position
        self._padding = graph.input("padding", np.float32, ["sentences", 1, 1, "length"])
        self._places = graph.input("places", np.int64, ["rows", heads])  # in [sentences, heads, beam], flat

        def lines(rows: str) -> str:
            """A slot or a row takes one line for each head: [any, 1, any] gives [any, heads, any]."""
            return graph.op("Add", graph.op("Mul", rows, ints(heads)), ints(*range(heads))[:, None])

        self._lines, self._query_lines = lines(paths), lines(grid)
        self._new_lines = graph.op("Gather", self._lines, ints(-1), axis=2)
        self._own_bias = ""
        if (table := blocks.stack.distance_bias) is not None:
            steps = graph.op("Squeeze", graph.op("Shape", paths, start=2))
            self._own_bias = blocks.distance_bias(table, self._position, steps)

    def decode(self, on_layer: Callable[[], None]) -> str:
        """The final states, [rows, 1, width]."""
        blocks = self._blocks
        x = blocks.embed(self._tokens, self._position)
        signalled = blocks.length_signal(x)
        for index, layer in enumerate(blocks.stack.layers):
            own, cross = layer.self_attention, layer.cross_attention
            assert cross
            x = blocks.residual(signalled(x), own.norm, partial(self._self_attention, own, 2 * index))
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
        """Plain products, since the fused operator would transpose the keys again at every step."""
        blocks, graph, stack = self._blocks, self._graph, self._blocks.stack
        heads, size = stack.heads, stack.head_size
        keys = graph.input(f"source.{index}", np.float32, ["sentences", heads, size, "length"])
        values = graph.input(f"source.{index + 1}", np.float32, ["sentences", heads, "length", size])
        queries = graph.op(
            "Gather", graph.reshape(blocks.linear(x, attention.query), -1, size), self._query_lines
        )
        scores = graph.op(
            "FusedMatMul", queries, keys, alpha=float(stack.attention_scale), domain=RUNTIME_DOMAIN
        )
        mixed = graph.op("MatMul", graph.op("Softmax", graph.op("Add", scores, self._padding)), values)
        by_row = graph.op("Gather", graph.reshape(mixed, -1, size), self._places)  # [rows, heads, size]
        return blocks.linear(graph.reshape(by_row, 0, 1, -1), attention.output)
