"""The head's graph: from the decoder's last states to the likeliest next tokens.

Inputs: `states` [rows, 1, width], `count` [1] and, in int8, `copies` [rows, any]: further ids that a row may
write, filled up with -1. Outputs: `ids` and `log_probs` [rows, count], likeliest first.
"""

import numpy as np

from subfit.engine.export.blocks import Blocks
from subfit.engine.export.graph import floats, ints
from subfit.engine.network import EncoderDecoder, Linear

_SPARE_CANDIDATES = 4  # scored exactly beyond those asked for, since int8 may have ranked them too low


def rank_tokens(blocks: Blocks, network: EncoderDecoder, output_ids: np.ndarray) -> None:
    graph, head = blocks.graph, network.head
    states = graph.input("states", np.float32, ["rows", 1, head.weight.shape[1]])
    x = graph.op("Mul", graph.reshape(states, 0, -1), np.float32(network.head_scale))  # [rows, width]
    count, copies = graph.input("count", np.int64, [1]), graph.input("copies", np.int64, ["rows", "any"])
    allowed = Linear(floats(head.weight[output_ids]), None if head.bias is None else head.bias[output_ids])
    if blocks.int8:
        ids, log_probs = _rescored(blocks, x, head, _balanced_product(blocks, x, allowed), output_ids, copies)
        best, columns = graph.ops("TopK", 2, log_probs, count)
        best_ids = graph.op("GatherElements", ids, columns, axis=1)
    else:
        best, columns = graph.ops("TopK", 2, graph.op("LogSoftmax", blocks.linear(x, allowed)), count)
        best_ids = graph.op("Gather", output_ids, columns)
    graph.output("ids", best_ids, np.int64)
    graph.output("log_probs", best)


def _rescored(
    blocks: Blocks, x: str, head: Linear, logits: str, output_ids: np.ndarray, copies: str
) -> tuple[str, str]:
    """Ids and log probabilities [rows, candidates], unsorted.

    The head's input has a few huge channels, and in int8 it would cause most of the whole model's error.
    So int8 only finds the candidates and weighs the rest; the candidates are scored again in float.
    """
    graph = blocks.graph
    wanted = graph.op("Min", graph.op("Add", "count", ints(_SPARE_CANDIDATES)), ints(len(output_ids)))
    top, columns = graph.ops("TopK", 2, logits, wanted)
    found = graph.op("Gather", output_ids, columns)
    ids = graph.op("Concat", found, copies, axis=1)
    exact = graph.op("Concat", *(_logits_of(blocks, x, head, some) for some in (found, copies)), axis=1)
    exact = graph.op("Where", graph.op("Less", ids, np.int64(0)), np.float32(-np.inf), exact)
    peak = graph.op("Max", graph.op("ReduceMax", exact, ints(-1)), graph.op("ReduceMax", top, ints(-1)))

    def mass(scores: str) -> str:
        """Summed in order, so that the filling of `copies` changes no rounding."""
        sums = graph.op("CumSum", graph.op("Exp", graph.op("Sub", scores, peak)), np.int64(1))
        return graph.op("Gather", sums, ints(-1), axis=1)

    chances = graph.op("GatherElements", graph.op("Softmax", logits), columns, axis=1)
    others = graph.op("Sub", graph.op("Reciprocal", graph.op("ReduceSum", chances, ints(-1))), np.float32(1))
    total = graph.op("Add", mass(exact), graph.op("Mul", mass(top), graph.op("Relu", others)))
    return ids, graph.op("Sub", graph.op("Sub", exact, peak), graph.op("Log", total))


def _logits_of(blocks: Blocks, x: str, head: Linear, ids: str) -> str:
    graph = blocks.graph
    products = graph.op("Mul", blocks.look_up(head.weight, ids), graph.reshape(x, 0, 1, -1))
    logits = graph.op("ReduceSum", products, ints(-1), keepdims=0)
    return (
        logits if head.bias is None else graph.op("Add", logits, graph.op("Gather", floats(head.bias), ids))
    )


def _balanced_product(blocks: Blocks, x: str, linear: Linear) -> str:
    """Huge channels meet small weights. Evening out the weights' columns shrinks those channels."""
    sizes = np.sqrt(np.einsum("ij,ij->j", linear.weight, linear.weight) / len(linear.weight)) + 1e-12
    return blocks.linear(blocks.graph.op("Mul", x, sizes), Linear(linear.weight / sizes, linear.bias))
