"""Saves a checkpoint for the speed benchmark, and converts it for CTranslate2.

python benchmarks/peer_models.py t5-small|t5-base|marian CHECKPOINT CONVERTED
"""

import json
import shutil
import sys
from pathlib import Path

import torch
import transformers
from ctranslate2.converters import TransformersConverter
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

OPUS_VOCABULARY = 58_101  # of opus-mt-en-de, whose two sides have 32,000 pieces each


def t5(name: str, folder: Path) -> None:
    for file in ("config.json", "model.safetensors", "spiece.model", "tokenizer.json"):
        (folder / file).symlink_to(hf_hub_download(f"google-t5/{name}", file))


def marian(folder: Path) -> None:
    """The sizes of opus-mt-en-de, with random weights and T5's pieces."""
    shutil.copyfile(hf_hub_download("google-t5/t5-small", "spiece.model"), folder / "source.spm")
    target = ModelProto.FromString((folder / "source.spm").read_bytes())
    for piece in target.pieces[2 * len(target.pieces) - OPUS_VOCABULARY :]:
        piece.piece += "ǂ"
    (folder / "target.spm").write_bytes(target.SerializeToString())
    splitters = (SentencePieceProcessor(str(folder / name)) for name in ("source.spm", "target.spm"))
    pieces = dict.fromkeys(
        ["</s>", "<unk>", *(one.id_to_piece(n) for one in splitters for n in range(3, len(one)))]
    )
    ids = {piece: index for index, piece in enumerate([*pieces, "<pad>"])}
    (folder / "vocab.json").write_text(json.dumps(ids))
    (folder / "tokenizer_config.json").write_text(json.dumps({"source_lang": "en", "target_lang": "de"}))
    sizes = {"layers": 6, "attention_heads": 8, "ffn_dim": 2048}
    config = transformers.MarianConfig(
        vocab_size=len(ids),
        d_model=512,
        activation_function="swish",
        scale_embedding=True,
        max_position_embeddings=512,
        pad_token_id=len(ids) - 1,
        decoder_start_token_id=len(ids) - 1,
        eos_token_id=0,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    transformers.MarianMTModel(config).save_pretrained(folder)


if __name__ == "__main__":
    name, checkpoint, converted = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
    shutil.rmtree(checkpoint, ignore_errors=True)
    checkpoint.mkdir()
    marian(checkpoint) if name == "marian" else t5(name, checkpoint)
    TransformersConverter(str(checkpoint)).convert(converted, quantization="int8")
