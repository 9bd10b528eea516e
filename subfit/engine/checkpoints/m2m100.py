"""M2M100 and NLLB, which share a network and differ in their tokenizers."""

import re
from importlib.resources import files as package_files

import langcodes
import numpy as np

from subfit.engine.checkpoints.bart_layout import read_head, read_stack
from subfit.engine.checkpoints.checkpoint import Checkpoint, load_splitter, pieces_by_id, text_pieces
from subfit.engine.checkpoints.weights import Weights, read_json
from subfit.engine.hub import Files
from subfit.engine.network import EncoderDecoder
from subfit.engine.vocabulary import Vocabulary

_Tokens = tuple[dict[str, int], dict[str, int]]  # the ids of pieces, and of languages


def read_m2m100(files: Files, config: dict, weights: Weights) -> Checkpoint:
    pieces_file = files.first("sentencepiece.bpe.model")
    source_pieces = text_pieces(load_splitter(pieces_file))
    listing = files.first("vocab.json", "tokenizer.json")
    is_nllb = listing.name == "tokenizer.json"
    ids, codes = (
        _nllb_tokens(read_json(listing), source_pieces) if is_nllb else _m2m100_tokens(read_json(listing))
    )
    languages = {langcodes.standardize_tag(code, macro=True): index for code, index in codes.items()}
    network = _network(weights, config)
    vocabulary = Vocabulary(
        source_ids=[ids.get(piece) if piece else None for piece in source_pieces],
        pieces=pieces_by_id(ids, len(network.decoder.words)),
        source_end_id=config["eos_token_id"],
        start_id=config["decoder_start_token_id"],
        end_id=config["eos_token_id"],
        max_tokens=config["max_position_embeddings"],
        source_prefixes={tag: [index] for tag, index in languages.items()},
        target_prefixes={tag: [] for tag in languages},
        forced_ids=languages,
    )
    return Checkpoint(network, vocabulary, pieces_file, pieces_file)


def _network(weights: Weights, config: dict) -> EncoderDecoder:
    half = config["d_model"] // 2
    positions = config["pad_token_id"] + 1 + np.arange(config["max_position_embeddings"])
    angles = positions[:, None] / 10000 ** (np.arange(half) / (half - 1))
    encoder, decoder = (read_stack(weights, config, side, angles, True) for side in ("encoder", "decoder"))
    return EncoderDecoder(encoder, decoder, read_head(weights, config, decoder))


def _m2m100_tokens(ids: dict[str, int]) -> _Tokens:
    """Language tokens follow vocab.json in a fixed order."""
    codes = (package_files(__package__) / "m2m100_languages.txt").read_text(encoding="utf-8").split()
    return ids, {code: len(ids) + index for index, code in enumerate(codes)}


def _nllb_tokens(tokenizer: dict, pieces: list[str]) -> _Tokens:
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    codes = {code: index for code, index in added.items() if re.fullmatch(r"[a-z]{3}_[A-Z][a-z]{3}", code)}
    return {piece: index + 1 for index, piece in enumerate(pieces) if piece}, codes
