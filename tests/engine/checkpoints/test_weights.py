import fractions

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from subfit.engine.checkpoints.weights import read_tensors
from subfit.errors import SubfitError

FORMATS = ["zip", "stream", "safetensors"]


def save(state, folder, form):
    path = folder / ("model.safetensors" if form == "safetensors" else "pytorch_model.bin")
    if form == "safetensors":
        save_file(
            {name: tensor.contiguous().clone() for name, tensor in state.items()}, path, {"format": "pt"}
        )
    else:
        torch.save(state, path, _use_new_zipfile_serialization=form == "zip")
    return path


@pytest.mark.parametrize("form", FORMATS)
def test_reads_what_torch_wrote(tmp_path, form):
    state = torch.nn.Linear(3, 5).state_dict()
    matrix = torch.randn(4, 6)
    state |= {"whole": matrix, "tied": matrix, "transposed": matrix.T, "slice": matrix[1:3, ::2]}
    state |= {"half": torch.randn(7).half(), "brain": matrix.bfloat16().T, "scalar": torch.tensor(2.5)}
    read = read_tensors(save(state, tmp_path, form))
    assert read.keys() == state.keys()
    for name, tensor in state.items():
        np.testing.assert_array_equal(read[name], tensor.float().numpy())


@pytest.mark.parametrize("form", ["zip", "stream"])
def test_other_objects_are_refused_and_not_built(tmp_path, form):
    with pytest.raises(SubfitError, match=r"fractions\.Fraction, which is not a plain tensor"):
        read_tensors(save({"odd": fractions.Fraction(1, 3)}, tmp_path, form))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.99])
def test_a_cut_off_file_is_explained(tmp_path, form, kept):
    path = save({"weight": torch.ones(40, 40)}, tmp_path, form)
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * kept)])
    with pytest.raises(SubfitError, match="Cannot read the weights"):
        read_tensors(path)
