"""Marian: the opus-mt and opus-mt-tc-big models."""

import re

import langcodes
import numpy as np

from subfit.engine.checkpoints.bart_layout import read_head, read_stack
from subfit.engine.checkpoints.checkpoint import (
    Checkpoint,
    is_target_token,
    load_splitter,
    pieces_by_id,
    text_pieces,
)
from subfit.engine.checkpoints.weights import Weights, read_json
from subfit.engine.hub import Files
from subfit.engine.network import EncoderDecoder
from subfit.engine.vocabulary import ANY_LANGUAGE, Vocabulary
from subfit.errors import SubfitError

# OPUS-MT made these changes to its training text. SentencePiece itself folds full-width forms and "…".
_REPLACEMENTS = {
    **dict.fromkeys("“”„«»《》「」", '"'),
    **{"’": "'", "‘": "'", "、": ",", "。": ". ", "【": "[", "】": "]", "〈": "<", "〉": ">"},
}
_OWN_CODES = {"pob": "pt-BR"}
_MIN_SHARE_OF_PIECES_KNOWN = 0.6


def read_marian(files: Files, config: dict, weights: Weights) -> Checkpoint:
    pieces_file, target_pieces_file = files.first("source.spm"), files.first("target.spm")
    width = config["d_model"]
    angles = np.arange(config["max_position_embeddings"])[:, None] / 10000 ** (np.arange(0, width, 2) / width)
    encoder, decoder = (read_stack(weights, config, side, angles, False) for side in ("encoder", "decoder"))
    network = EncoderDecoder(encoder, decoder, read_head(weights, config, decoder))
    source_pieces = text_pieces(load_splitter(pieces_file))
    vocabulary = _vocabulary(files, config, source_pieces, len(decoder.words))
    # A joint vocabulary also lists the source side's pieces, which the model has never had to write.
    own = set(text_pieces(load_splitter(target_pieces_file)))
    shortlist = np.flatnonzero([piece in own for piece in vocabulary.pieces])
    is_sound = len(shortlist) >= _MIN_SHARE_OF_PIECES_KNOWN * len(own)
    shortlists = {ANY_LANGUAGE: shortlist} if is_sound and encoder.words is decoder.words else {}
    return Checkpoint(network, vocabulary, pieces_file, target_pieces_file, shortlists)


def _vocabulary(files: Files, config: dict, source_pieces: list[str], target_count: int) -> Vocabulary:
    ids = read_json(files.first("vocab.json"))
    separate = read_json(files.first("tokenizer_config.json")).get("separate_vocabs")
    target_ids = read_json(files.first("target_vocab.json")) if separate else ids
    source_ids = [ids.get(piece) if piece else None for piece in source_pieces]
    if sum(index is not None for index in source_ids) < _MIN_SHARE_OF_PIECES_KNOWN * len(source_ids):
        raise SubfitError(
            f"{files.name} is broken: vocab.json does not match source.spm. Choose another --model."
        )
    source, target = _named_languages(files.name)
    return Vocabulary(
        source_ids=source_ids,
        pieces=pieces_by_id(target_ids, target_count),
        source_end_id=ids["</s>"],
        start_id=config["decoder_start_token_id"],
        end_id=config["eos_token_id"],
        max_tokens=config["max_position_embeddings"],
        source_prefixes={source: []},
        target_prefixes=_target_tokens(ids) or {target: []},
        replacements=_REPLACEMENTS,
    )


def _named_languages(name: str) -> tuple[str, str]:
    """The source and target in a name such as opus-mt-en-de. A group of languages may be any."""
    named = re.search(r"opus-(?:mt|tatoeba)-(?:tc-big-|tc-base-)?(\w+)-(\w+)$", name)
    source, target = (
        code if len(code) == 2 else ANY_LANGUAGE for code in (named.groups() if named else ("", ""))
    )
    return source, target


def _target_tokens(ids: dict[str, int]) -> dict[str, list[int]]:
    """Models with several target languages choose by a token such as >>deu<< or >>cmn_Hant<<."""
    codes = {piece[2:-2]: index for piece, index in ids.items() if is_target_token(piece)}
    prefixes: dict[str, list[int]] = {}
    for code in sorted(codes, key=lambda code: (len(code), code)):  # so that "ara" comes before "arb"
        if langcodes.tag_is_valid(tag := _OWN_CODES.get(code, code)):
            prefixes.setdefault(langcodes.standardize_tag(tag, macro=True), [codes[code]])
    return prefixes
