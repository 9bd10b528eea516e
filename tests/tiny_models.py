"""Fixtures: tiny random checkpoints of every family, and a listener for progress."""

import functools
import io
import json
import random

import pytest
import sentencepiece
import torch
import transformers

from subfit.progress import Progress


@pytest.fixture(scope="session")
def train_pieces():
    """Makes a small SentencePiece model, as bytes."""

    def train(words="the a cat dog bird sees hears likes small green house garden today . , ?", **ids):
        chance = random.Random(0)
        lines = (" ".join(chance.choices(words.split(), k=8)) for _ in range(200))
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=lines,
            model_writer=model,
            vocab_size=60,
            hard_vocab_limit=False,
            minloglevel=2,
            **ids,
        )
        return model.getvalue()

    return train


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, train_pieces):
    """Saves a tiny random checkpoint of a kind, once. Gives its folder and the transformers model."""

    @functools.cache
    def build(kind):
        folder = tmp_path_factory.mktemp("checkpoints") / kind
        folder.mkdir()
        torch.manual_seed(0)
        model = BUILDERS[kind](folder, train_pieces).eval()
        for (
            name,
            tensor,
        ) in model.state_dict().items():  # fresh biases and norms are constant, and hide faults
            if "norm" in name or name.endswith("bias"):
                tensor += 0.2 * torch.randn_like(tensor)
        model.save_pretrained(folder)
        return folder, model

    return build


def t5(folder, train_pieces, **settings):
    words = (
        "translate English to German French Romanian : the a cat dog bird sees likes green house today . , ?"
    )
    (folder / "spiece.model").write_bytes(train_pieces(words, pad_id=0, eos_id=1, unk_id=2, bos_id=-1))
    sizes = {"d_model": 32, "d_kv": 12, "num_heads": 4, "d_ff": 48, "num_layers": 2, "num_decoder_layers": 3}
    buckets = {"relative_attention_num_buckets": 8, "relative_attention_max_distance": 12}
    config = transformers.T5Config(vocab_size=70, decoder_start_token_id=0, **sizes, **buckets, **settings)
    return transformers.T5ForConditionalGeneration(config)


def flan(folder, train_pieces):
    model = t5(folder, train_pieces, feed_forward_proj="gated-gelu", tie_word_embeddings=False)
    model.lm_head.weight = torch.nn.Parameter(0.2 * torch.randn_like(model.lm_head.weight))
    return model


BART_SIZES = {"d_model": 32, "max_position_embeddings": 64, "scale_embedding": True, "init_std": 0.15} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in {"layers": 2, "attention_heads": 4, "ffn_dim": 48}.items()
}


def write_vocabulary(path, first, model, last=()):
    """In another order than SentencePiece's, as in published models."""
    splitter = sentencepiece.SentencePieceProcessor(model_proto=model)
    pieces = [*first, *sorted(splitter.id_to_piece(index) for index in range(3, len(splitter))), *last]
    path.write_text(json.dumps({piece: index for index, piece in enumerate(pieces)}))
    return len(pieces)


def marian(folder, train_pieces, separate=False):
    for name in ("source.spm", "target.spm"):
        (folder / name).write_bytes(train_pieces())
    (folder / "tokenizer_config.json").write_text(json.dumps({"separate_vocabs": separate}))
    first = ["</s>", "<unk>", ">>deu<<", ">>pob<<", ">>por<<", ">>cmn_Hans<<", ">>cmn_Hant<<"]
    size = target_size = write_vocabulary(folder / "vocab.json", first, train_pieces(), ["<pad>"])
    if separate:
        target = train_pieces("die der Katze Hund sieht mag .")
        (folder / "target.spm").write_bytes(target)
        target_size = write_vocabulary(folder / "target_vocab.json", first[:2], target, ["<pad>"])
    config = transformers.MarianConfig(
        vocab_size=size,
        decoder_vocab_size=target_size,
        share_encoder_decoder_embeddings=not separate,
        activation_function="relu" if separate else "swish",
        pad_token_id=target_size - 1,
        decoder_start_token_id=target_size - 1,
        eos_token_id=0,
        **BART_SIZES,
    )
    return transformers.MarianMTModel(config)


def m2m100(folder, train_pieces):
    (folder / "sentencepiece.bpe.model").write_bytes(train_pieces())
    size = write_vocabulary(folder / "vocab.json", ["<s>", "<pad>", "</s>", "<unk>"], train_pieces())
    return transformers.M2M100ForConditionalGeneration(
        transformers.M2M100Config(vocab_size=size + 108, **BART_SIZES)
    )


def nllb(folder, train_pieces):
    (folder / "sentencepiece.bpe.model").write_bytes(train_pieces())
    added = [{"id": 64 + index, "content": code} for index, code in enumerate(NLLB_CODES)]
    (folder / "tokenizer.json").write_text(json.dumps({"added_tokens": added}))
    return transformers.M2M100ForConditionalGeneration(transformers.M2M100Config(vocab_size=72, **BART_SIZES))


NLLB_CODES = ["eng_Latn", "deu_Latn", "arb_Arab", "zho_Hans", "zho_Hant", "<mask>"]
BUILDERS = {
    "t5": t5,
    "flan": flan,
    "marian": marian,
    "marian-separate": functools.partial(marian, separate=True),
    "m2m100": m2m100,
    "nllb": nllb,
}


@pytest.fixture
def news():
    """A Progress that keeps what it is told."""

    class News(Progress):
        def __init__(self):
            self.said, self.updates = [], []

        def say(self, message):
            self.said.append(message)

        def update(self, task, done, total):
            self.updates.append((task, done, total))

    return News()
