"""From the decoder's last states to the likeliest next tokens, so that only those leave the graph."""

import numpy as np

from subfit.engine.export.blocks import Blocks
from subfit.engine.export.graph import floats, ints
from subfit.engine.network import EncoderDecoder, Linear

_SPARE_CANDIDATES = 4  # scored exactly beyond those asked for, since int8 may have ranked them too low


def rank_tokens(blocks: Blocks, states: str, network: EncoderDecoder, output_ids: np.ndarray) -> None:
    """Takes `count` [1], and gives that many `ids` and `log_probs` [rows, count], likeliest first."""
    graph, head = blocks.graph, network.head
    x = graph.op("Mul", graph.reshape(states, 0, -1), np.float32(network.head_scale))  # [rows, width]
    count = graph.input("count", np.int64, [1])
    allowed = Linear(floats(head.weight[output_ids]), None if head.bias is None else head.bias[output_ids])
    if blocks.int8:
        ids, log_probs = _rescored_candidates(blocks, x, head, allowed, output_ids, count)
        best, columns = graph.ops("TopK", 2, log_probs, count)
        best_ids = graph.op("GatherElements", ids, columns, axis=1)
    else:
        best, columns = graph.ops("TopK", 2, graph.op("LogSoftmax", blocks.linear(x, allowed)), count)
        best_ids = graph.op("Gather", output_ids, columns)
    graph.output("ids", best_ids, np.int64)
    graph.output("log_probs", best)


def _rescored_candidates(
    blocks: Blocks, x: str, head: Linear, allowed: Linear, output_ids: np.ndarray, count: str
) -> tuple[str, str]:
    """Ids and log probabilities [rows, candidates], unsorted.

    The head's input has a few huge channels, and in int8 it would cause most of the whole model's error.
    So int8 only finds the candidates and weighs the rest; the candidates are scored again in float.
    """
    graph = blocks.graph
    logits = _balanced_product(blocks, x, allowed)
    wanted = graph.op("Min", graph.op("Add", count, ints(_SPARE_CANDIDATES)), ints(len(output_ids)))
    rough, columns = graph.ops("TopK", 2, graph.op("LogSoftmax", logits), wanted)
    ids = graph.op("Gather", output_ids, columns)
    weights = blocks.look_up(head.weight, ids)  # [rows, candidates, width]
    exact = graph.op("ReduceSum", graph.op("Mul", weights, graph.reshape(x, 0, 1, -1)), ints(-1), keepdims=0)
    if head.bias is not None:
        exact = graph.op("Add", exact, graph.op("Gather", floats(head.bias), ids))
    scores = graph.op(
        "Add", rough, graph.op("Sub", exact, graph.op("GatherElements", logits, columns, axis=1))
    )

    def mass(log_probs: str) -> str:
        return graph.op("ReduceSum", graph.op("Exp", log_probs), ints(-1))

    rest = graph.op("Relu", graph.op("Sub", np.float32(1), mass(rough)))
    return ids, graph.op("Sub", scores, graph.op("Log", graph.op("Add", rest, mass(scores))))


def _balanced_product(blocks: Blocks, x: str, linear: Linear) -> str:
    """Huge channels meet small weights. Evening out the weights' columns shrinks those channels."""
    sizes = np.sqrt(np.einsum("ij,ij->j", linear.weight, linear.weight) / len(linear.weight)) + 1e-12
    return blocks.linear(blocks.graph.op("Mul", x, sizes), Linear(linear.weight / sizes, linear.bias))
