import json
import shutil

import numpy as np
import pytest
import torch

from subfit.engine.checkpoints.families import read_checkpoint
from subfit.engine.hub import FolderFiles
from subfit.errors import SubfitError


@pytest.fixture
def folder(tiny, tmp_path):
    return shutil.copytree(tiny("marian")[0], tmp_path / "model")


def test_a_bin_file_with_a_stray_head_uses_the_embedding(tiny, folder):
    state = tiny("marian")[1].state_dict()
    (folder / "model.safetensors").unlink()
    stray = {"lm_head.weight": torch.zeros_like(state["lm_head.weight"])}
    torch.save(state | stray, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    head = read_checkpoint(FolderFiles(folder)).network.head
    np.testing.assert_array_equal(head.weight, state["model.shared.weight"].numpy())


def test_shards_are_joined(tiny, folder):
    model = tiny("marian")[1]
    (folder / "model.safetensors").unlink()
    model.save_pretrained(folder, max_shard_size="40KB")
    layer = read_checkpoint(FolderFiles(folder)).network.decoder.layers[1]
    np.testing.assert_array_equal(
        layer.feed_forward.up.weight, model.model.decoder.layers[1].fc1.weight.detach().numpy()
    )


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", json.dumps({"model_type": "gpt2"}), "is a gpt2 model"),
        ("config.json", json.dumps({"model_type": "marian"}), "lacks 'd_model'"),
        ("config.json", "<html>", "Cannot read the model"),
        ("source.spm", "version 1", "Cannot read the model"),
        ("vocab.json", json.dumps({"</s>": 0}), "does not match source.spm"),
    ],
)
def test_a_bad_checkpoint_is_explained(folder, file, content, message):
    (folder / file).write_text(content)
    with pytest.raises(SubfitError, match=message):
        read_checkpoint(FolderFiles(folder))
