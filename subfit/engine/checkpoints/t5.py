"""T5 and Flan-T5."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from subfit.engine.checkpoints.checkpoint import Checkpoint, load_splitter, text_pieces
from subfit.engine.checkpoints.weights import Weights
from subfit.engine.hub import Files
from subfit.engine.network import Activation, Attention, EncoderDecoder, FeedForward, Layer, Linear, Stack
from subfit.engine.vocabulary import HOLE, Vocabulary

# One digit for each piece of the original vocabulary. Its bits say which of these languages use the piece.
SHORTLISTS = Path(__file__).with_name("t5_shortlists.txt")
SHORTLIST_LANGUAGES = ("de", "fr", "ro")
_ORIGINAL_PIECES = "d60acb128cf7b7f2"
_ACTIVATIONS: dict[str, Activation] = {"relu": "relu", "gated-gelu": "gelu_tanh"}
# The original checkpoints leave these out.
_DEFAULTS: dict = {
    "feed_forward_proj": "relu",
    "tie_word_embeddings": True,
    "relative_attention_max_distance": 128,
    "decoder_start_token_id": 0,
    "n_positions": 512,
}


def read_t5(files: Files, config: dict, weights: Weights) -> Checkpoint:
    config = _DEFAULTS | config
    pieces_file = files.first("spiece.model")
    encoder, decoder = _stack(weights, config, "encoder"), _stack(weights, config, "decoder")
    scaled = config.get("scale_decoder_outputs", config["tie_word_embeddings"])
    head = Linear(weights.tensors.get("lm_head.weight", decoder.words))
    network = EncoderDecoder(encoder, decoder, head, config["d_model"] ** -0.5 if scaled else 1.0)
    checkpoint = Checkpoint(
        network,
        _vocabulary(load_splitter(pieces_file), config, "flan" in files.name.lower()),
        pieces_file,
        pieces_file,
    )
    is_original = hashlib.sha256(pieces_file.read_bytes()).hexdigest().startswith(_ORIGINAL_PIECES)
    return replace(checkpoint, shortlists=_shortlists()) if is_original else checkpoint


def _shortlists() -> dict[str, np.ndarray]:
    digits = np.array(list("".join(SHORTLISTS.read_text(encoding="ascii").split())), int)
    return {lang: np.flatnonzero(digits >> bit & 1) for bit, lang in enumerate(SHORTLIST_LANGUAGES)}


def _vocabulary(splitter: SentencePieceProcessor, config: dict, both_ways: bool) -> Vocabulary:
    pairs = [("en", lang) for lang in SHORTLIST_LANGUAGES]
    pieces = text_pieces(splitter)
    source_ids = [index if piece else None for index, piece in enumerate(pieces)]
    pieces[splitter.unk_id()] = HOLE
    return Vocabulary(
        source_ids=source_ids,
        pieces=pieces,
        source_end_id=config["eos_token_id"],
        start_id=config["decoder_start_token_id"],
        end_id=config["eos_token_id"],
        max_tokens=config["n_positions"],
        prompt="translate {source} to {target}:",
        pairs=pairs + [(target, source) for source, target in pairs if both_ways],
    )


def _stack(weights: Weights, config: dict, side: str) -> Stack:
    decodes = side == "decoder"
    count = (decodes and config.get("num_decoder_layers")) or config["num_layers"]
    table = weights.first(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight")
    buckets = _buckets(len(table), config["relative_attention_max_distance"], both_ways=not decodes)
    return Stack(
        words=weights.first("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight"),
        layers=[_layer(weights, config, f"{side}.block.{index}.layer", decodes) for index in range(count)],
        heads=config["num_heads"],
        attention_scale=1.0,
        pre_norm=True,
        distance_bias=table[buckets].T,
        closing_norm=weights.norm(f"{side}.final_layer_norm", config["layer_norm_epsilon"]),
    )


def _buckets(count: int, reach: int, both_ways: bool) -> np.ndarray:
    """The bucket of each key position minus query position, from -reach to reach."""
    offsets = np.arange(-reach, reach + 1)
    per_side = count // 2 if both_ways else count
    distances = np.abs(offsets) if both_ways else np.maximum(-offsets, 0)
    exact = per_side // 2
    # The 1e-6 keeps distances that lie exactly on a bucket's edge from being rounded down.
    steps = np.log(np.maximum(distances, exact) / exact) / np.log(reach / exact) * (per_side - exact) + 1e-6
    buckets = np.where(distances < exact, distances, np.minimum(exact + steps.astype(int), per_side - 1))
    return buckets + per_side * (both_ways & (offsets > 0))


def _layer(weights: Weights, config: dict, name: str, decodes: bool) -> Layer:
    def attention(index: int, kind: str) -> Attention:
        query, key, value, output = (weights.linear(f"{name}.{index}.{kind}.{part}") for part in "qkvo")
        norm = weights.norm(f"{name}.{index}.layer_norm", config["layer_norm_epsilon"])
        return Attention(query, key, value, output, norm)

    feed_forward = _feed_forward(weights, config, f"{name}.{2 if decodes else 1}")
    return Layer(
        attention(0, "SelfAttention"), feed_forward, attention(1, "EncDecAttention") if decodes else None
    )


def _feed_forward(weights: Weights, config: dict, name: str) -> FeedForward:
    gated = config["feed_forward_proj"].startswith("gated")
    return FeedForward(
        up=weights.linear(f"{name}.DenseReluDense.{'wi_0' if gated else 'wi'}"),
        gate=weights.linear(f"{name}.DenseReluDense.wi_1") if gated else None,
        down=weights.linear(f"{name}.DenseReluDense.wo"),
        norm=weights.norm(f"{name}.layer_norm", config["layer_norm_epsilon"]),
        activation=_ACTIVATIONS[config["feed_forward_proj"]],
    )
