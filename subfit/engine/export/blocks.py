"""The parts of a transformer, as graph nodes. Hidden states are [batch, length, width] throughout."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from subfit.engine.export.graph import RUNTIME_DOMAIN, Graph, floats, ints
from subfit.engine.network import Activation, FeedForward, Linear, Norm, Stack

_ACTIVATIONS: dict[Activation, tuple[str, dict]] = {
    "relu": ("Relu", {}),
    "swish": ("QuickGelu", {"domain": RUNTIME_DOMAIN, "alpha": 1.0}),
    "gelu": ("Gelu", {"domain": RUNTIME_DOMAIN}),
    "gelu_tanh": ("FastGelu", {"domain": RUNTIME_DOMAIN}),
}
_QUANTISED_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Blocks:
    graph: Graph
    stack: Stack
    int8: bool

    def embed(self, ids: str, positions: str, roles: str = "") -> str:
        graph, stack = self.graph, self.stack
        x = self.look_up(stack.words, ids)
        if stack.word_scale != 1:
            x = graph.op("Mul", x, np.float32(stack.word_scale))
        for table, index in ((stack.positions, positions), (stack.roles, roles)):
            if table is not None:
                x = graph.op("Add", x, graph.op("Gather", floats(table), index))
        return self.norm(x, stack.embedding_norm)

    def length_signal(self, x: str) -> Callable[[str], str]:
        """From the stack's input, what adds the length signals to the input of any layer."""
        graph, root_width = self.graph, self.stack.words.shape[1] ** 0.5

        def size(states: str) -> str:
            return graph.op("ReduceL2", states, ints(-1))

        parts = []
        for number, signal in enumerate(self.stack.signals):
            part = graph.op(
                "Gather", floats(signal.table), graph.input(f"signal.{number}", np.int64, ["batch", "length"])
            )
            if signal.mix:
                up, down = (floats(linear.weight).T for linear in signal.mix)
                unit = graph.op("Div", x, graph.op("Add", size(x), np.float32(1e-6)))
                inner = graph.op("Add", graph.op("MatMul", unit, floats(up * root_width)), part)
                part = graph.op("MatMul", graph.op("Relu", inner), down)
            parts.append(part)
        if not parts:
            return lambda states: states
        added = graph.op("Div", graph.op("Sum", *parts), np.float32(root_width))
        return lambda states: graph.op("Add", states, graph.op("Mul", added, size(states)))

    def look_up(self, table: np.ndarray, ids: str) -> str:
        """Rows of a large table. It stays mapped, so only the rows in use take memory."""
        if self.int8:
            return self.graph.to_float(self.graph.op("Gather", table.astype(np.float16), ids))
        return self.graph.op("Gather", floats(table), ids)

    def norm(self, x: str, norm: Norm | None) -> str:
        if norm is None:
            return x
        if norm.bias is None:
            return self.graph.op("SimplifiedLayerNormalization", x, floats(norm.weight), epsilon=norm.epsilon)
        return self.graph.op(
            "LayerNormalization", x, floats(norm.weight), floats(norm.bias), epsilon=norm.epsilon
        )

    def residual(self, x: str, norm: Norm, block: Callable[[str], str]) -> str:
        if self.stack.pre_norm:
            return self.graph.op("Add", x, block(self.norm(x, norm)))
        return self.norm(self.graph.op("Add", x, block(x)), norm)

    def linear(self, x: str, linear: Linear, rectified: bool = False) -> str:
        """`rectified` applies relu to x first."""
        if self.int8:
            y = self._int8_product(x, linear.matrix(), rectified)
        else:
            y = self.graph.op(
                "MatMul", self.graph.op("Relu", x) if rectified else x, floats(linear.matrix()).T
            )
        return y if linear.bias is None else self.graph.op("Add", y, floats(linear.bias))

    def fused(self, x: str, *linears: Linear) -> list[str]:
        """Several projections of the same size, as one product."""
        biases = [linear.bias for linear in linears if linear.bias is not None]
        weight = np.concatenate([linear.matrix() for linear in linears])
        y = self.linear(x, Linear(weight, np.concatenate(biases) if biases else None))
        return self.graph.ops("Split", len(linears), y, axis=-1, num_outputs=len(linears))

    def attend(self, query: str, keys: str, values: str, bias: str) -> str:
        """Keys and values are [batch, length, inner] or [batch, heads, length, size]. The bias may be ""."""
        operands = [query, keys, values, *(["", "", bias] if bias else [])]
        settings = {"num_heads": self.stack.heads, "scale": float(self.stack.attention_scale)}
        return self.graph.op("MultiHeadAttention", *operands, domain=RUNTIME_DOMAIN, **settings)

    def distance_bias(self, table: np.ndarray, query_positions: str, key_count: str) -> str:
        """[1, heads, queries, keys], from positions [queries, 1] and a scalar count."""
        graph, reach = self.graph, table.shape[1] // 2
        distances = graph.op("Sub", graph.op("Range", np.int64(0), key_count, np.int64(1)), query_positions)
        columns = graph.op(
            "Clip", graph.op("Add", distances, np.int64(reach)), np.int64(0), np.int64(2 * reach)
        )
        return graph.op("Gather", floats(table)[None], columns, axis=2)

    def feed_forward(self, x: str, block: FeedForward) -> str:
        kind, attributes = _ACTIVATIONS[block.activation]

        def inner(x: str) -> str:
            if block.gate is None and block.activation == "relu":
                return self.linear(self.linear(x, block.up), block.down, rectified=True)
            if block.gate is None:
                return self.linear(self.graph.op(kind, self.linear(x, block.up), **attributes), block.down)
            up, gate = self.fused(x, block.up, block.gate)
            return self.linear(self.graph.op("Mul", self.graph.op(kind, up, **attributes), gate), block.down)

        return self.residual(x, block.norm, inner)

    def _int8_product(self, x: str, weight: np.ndarray, rectified: bool) -> str:
        """Every row of x has its own scale, so that no sentence's result depends on the rest of its batch."""
        graph = self.graph
        levels, zero = (255, np.uint8(0)) if rectified else (127, np.uint8(128))  # unsigned codes rectify
        peak = graph.op("ReduceMax", x if rectified else graph.op("Abs", x), ints(-1))  # [batch, length, 1]
        peak = graph.op("Relu", peak) if rectified else peak
        # A row of zeros gives NaN here, but whatever integer that becomes is multiplied by its peak of 0.
        codes = graph.op("QuantizeLinear", graph.op("Div", x, peak), np.float32(1 / levels), zero)
        weight_codes, scales = quantise(weight)
        return graph.op(
            "MatMulIntegerToFloat", codes, weight_codes.T, peak, scales / levels, zero, domain=RUNTIME_DOMAIN
        )


def quantise(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """int8 codes [outputs, inputs] and scales [outputs]. In slices, since a head can take a gigabyte.

    x86 without VNNI adds the products of inputs 2n and 2n + 1 in 16 bits. So the sum of their two codes
    stays within 128 too, and every processor gives the same sums at its full speed.
    """
    codes, scales = np.empty(weight.shape, np.int8), np.empty(len(weight), np.float32)
    for start in range(0, len(weight), _QUANTISED_ROWS_AT_ONCE):
        rows = slice(start, start + _QUANTISED_ROWS_AT_ONCE)
        part = floats(weight[rows])
        pairs = part[:, :-1:2] + part[:, 1::2]
        scales[rows] = np.abs(np.hstack([part, pairs])).max(axis=1, initial=1e-20) / 127
        codes[rows] = np.rint(part / scales[rows, None])
    return codes, scales
