"""A BERT encoder, with subfit's fine-tuning added to its published weights."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from subfit.engine.checkpoints.weights import Weights, read_json, read_weights
from subfit.engine.hub import Files
from subfit.engine.network import Attention, FeedForward, Layer, Stack


def read_bert(files: Files, changes_path: Path) -> Stack:
    config = read_json(files.first("config.json"))
    changes = load_file(changes_path)
    weights = _changed(read_weights(files), changes)
    heads, epsilon = config["num_attention_heads"], config["layer_norm_eps"]
    return Stack(
        words=weights.first("embeddings.word_embeddings.weight"),
        positions=weights.first("embeddings.position_embeddings.weight"),
        roles=changes["roles"],
        embedding_norm=weights.norm("embeddings.LayerNorm", epsilon),
        layers=[_layer(weights, f"encoder.layer.{i}", epsilon) for i in range(config["num_hidden_layers"])],
        heads=heads,
        attention_scale=(config["hidden_size"] // heads) ** -0.5,
        pre_norm=False,
    )


def _changed(base: Weights, changes: dict[str, np.ndarray]) -> Weights:
    """A change is a difference: float16, or int8 with a scale for each row."""
    tensors = dict(base.tensors)
    for name in tensors.keys() & changes.keys():
        difference = changes[name].astype(np.float32)
        if (scale := changes.get(f"{name}.scale")) is not None:
            difference *= scale.reshape(-1, *[1] * (difference.ndim - 1))
        tensors[name] = tensors[name] + difference
    return Weights(tensors)


def _layer(weights: Weights, name: str, epsilon: float) -> Layer:
    attention = Attention(
        query=weights.linear(f"{name}.attention.self.query"),
        key=weights.linear(f"{name}.attention.self.key"),
        value=weights.linear(f"{name}.attention.self.value"),
        output=weights.linear(f"{name}.attention.output.dense"),
        norm=weights.norm(f"{name}.attention.output.LayerNorm", epsilon),
    )
    feed_forward = FeedForward(
        up=weights.linear(f"{name}.intermediate.dense"),
        down=weights.linear(f"{name}.output.dense"),
        norm=weights.norm(f"{name}.output.LayerNorm", epsilon),
        activation="gelu",
    )
    return Layer(attention, feed_forward)
