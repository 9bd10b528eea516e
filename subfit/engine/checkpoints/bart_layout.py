"""The tensor names and settings that Marian and M2M100 checkpoints share with BART."""

import numpy as np

from subfit.engine.checkpoints.weights import Weights
from subfit.engine.network import Activation, Attention, FeedForward, Layer, Linear, Stack

_EPSILON = 1e-5
_ACTIVATIONS: dict[str, Activation] = {"relu": "relu", "swish": "swish", "silu": "swish", "gelu": "gelu"}


def read_stack(weights: Weights, config: dict, side: str, angles: np.ndarray, pre_norm: bool) -> Stack:
    """`angles` [positions, width / 2] give the position table: all sines, then all cosines."""
    name, heads, width = f"model.{side}", config[f"{side}_attention_heads"], config["d_model"]
    activation = _ACTIVATIONS[config["activation_function"]]
    return Stack(
        words=_words(weights, config, side),
        word_scale=width**0.5 if config["scale_embedding"] else 1.0,
        positions=np.concatenate([np.sin(angles), np.cos(angles)], axis=1),
        layers=[
            _layer(weights, f"{name}.layers.{index}", activation, decodes=side == "decoder")
            for index in range(config[f"{side}_layers"])
        ],
        heads=heads,
        attention_scale=(width // heads) ** -0.5,
        pre_norm=pre_norm,
        closing_norm=weights.norm(f"{name}.layer_norm", _EPSILON) if pre_norm else None,
    )


def read_head(weights: Weights, config: dict, decoder: Stack) -> Linear:
    """Some published files hold a wrong head beside tied embeddings, so a tied head is never read."""
    weight = decoder.words if config.get("tie_word_embeddings", True) else weights.first("lm_head.weight")
    bias = weights.tensors.get("final_logits_bias")  # [1, vocabulary]
    return Linear(weight, None if bias is None else bias[0])


def _words(weights: Weights, config: dict, side: str) -> np.ndarray:
    own = f"model.{side}.embed_tokens.weight"
    if config.get("share_encoder_decoder_embeddings", True) and config.get("tie_word_embeddings", True):
        copies = ("model.decoder.embed_tokens.weight", "model.encoder.embed_tokens.weight", "lm_head.weight")
        return weights.first("model.shared.weight", *copies)
    return weights.first(own, "model.shared.weight", "lm_head.weight")


def _layer(weights: Weights, name: str, activation: Activation, decodes: bool) -> Layer:
    def attention(kind: str) -> Attention:
        query, key, value, output = (
            weights.linear(f"{name}.{kind}.{x}_proj") for x in ("q", "k", "v", "out")
        )
        return Attention(query, key, value, output, weights.norm(f"{name}.{kind}_layer_norm", _EPSILON))

    norm = weights.norm(f"{name}.final_layer_norm", _EPSILON)
    feed_forward = FeedForward(weights.linear(f"{name}.fc1"), weights.linear(f"{name}.fc2"), norm, activation)
    return Layer(attention("self_attn"), feed_forward, attention("encoder_attn") if decodes else None)
