import numpy as np
import pytest
import torch
from safetensors.numpy import save_file
from sentencepiece import SentencePieceProcessor
from transformers import BertConfig, BertModel

from subfit.engine.encoder import EncoderInput, load_encoder
from subfit.errors import SubfitError

INPUTS = [
    EncoderInput([0, 7, 2], [0, 1, 2], [0, 0, 0]),
    EncoderInput([0, 9, 8, 30, 2, 11, 12, 2], [0, 1, 2, 3, 4, 1, 2, 3], [1, 1, 1, 1, 1, 2, 2, 2]),
    EncoderInput([0, 5, 6, 7, 2], [0, 1, 2, 3, 4], [0, 1, 2, 1, 0]),
]


@pytest.fixture
def tuned(tmp_path, train_pieces):
    """An encoder made of a base and changes, and the transformers model that it should equal."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 4, "num_attention_heads": 4, "intermediate_size": 64}
    model = BertModel(BertConfig(vocab_size=64, type_vocab_size=3, initializer_range=0.1, **sizes)).eval()
    model.save_pretrained(tmp_path / "base")
    (tmp_path / "base/sentencepiece.bpe.model").write_bytes(train_pieces())
    chance = np.random.default_rng(0)
    changes = {
        "roles": chance.normal(0, 0.1, (3, 32)).astype(np.float16),
        "heads.arc": np.ones(2, np.float16),
    }
    state = model.state_dict()
    state["embeddings.token_type_embeddings.weight"].copy_(torch.tensor(changes["roles"]))
    for name, tensor in state.items():
        if name.startswith("encoder") and tensor.ndim == 2:
            changes[name] = chance.integers(-127, 127, tensor.shape, dtype=np.int8)
            changes[f"{name}.scale"] = chance.uniform(0, 0.002, len(tensor)).astype(np.float32)
            tensor += torch.tensor(changes[name] * changes[f"{name}.scale"][:, None])
        elif tensor.ndim == 1:
            changes[name] = chance.normal(0, 0.1, tensor.shape).astype(np.float16)
            tensor += torch.tensor(changes[name])
    save_file(changes, tmp_path / "changes.safetensors", {"id": "abc", "labels": "x y"})
    return load_encoder(str(tmp_path / "base"), tmp_path / "changes.safetensors"), model


def test_states_match_transformers(tuned):
    encoder, model = tuned
    for one, (middle, last) in zip(INPUTS, encoder.run(INPUTS), strict=True):
        ids, positions, roles = torch.tensor([[one.ids], [one.positions], [one.roles]])
        with torch.no_grad():
            # Without a mask, transformers takes positions that start again for a second sequence.
            wanted = model(
                ids,
                torch.ones_like(ids),
                position_ids=positions,
                token_type_ids=roles,
                output_hidden_states=True,
            )
        np.testing.assert_allclose(middle, wanted.hidden_states[2][0], atol=0.08)
        np.testing.assert_allclose(last, wanted.hidden_states[4][0], atol=0.08)


def test_an_input_does_not_depend_on_its_batch(tuned):
    encoder, _ = tuned
    for one, (_, together) in zip(INPUTS, encoder.run(INPUTS), strict=True):
        [(_, alone)] = encoder.run([one])
        np.testing.assert_allclose(alone, together, atol=1e-5)


def test_heads_metadata_and_pieces(tuned, train_pieces):
    encoder, _ = tuned
    assert encoder.heads["arc"].dtype == np.float32
    assert encoder.metadata == {"id": "abc", "labels": "x y"}
    assert encoder.signature.startswith("base@") and encoder.signature.endswith(" int8+abc")
    cat, empty, unknown = encoder.pieces(["cat", "", "猫"])
    assert cat == [piece + 1 for piece in SentencePieceProcessor(model_proto=train_pieces()).encode("cat")]
    assert empty == [3] and unknown[-1] == 3


def test_a_refused_base_gets_a_remedy_that_applies_to_it(hub, tmp_path):
    save_file({}, tmp_path / "changes.safetensors", {"id": "abc"})
    with pytest.raises(SubfitError, match=r"refused acme/base, which subfit needs\. Check HF_ENDPOINT"):
        load_encoder("acme/base", tmp_path / "changes.safetensors")
