"""SUBFIT_FUZZ sets the number of damaged files."""

import io
import os
import pickle
from contextlib import suppress

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from subfit.engine.checkpoints.torch_file import read_torch_file


def saved(state, is_zip, protocol=2):
    buffer = io.BytesIO()
    torch.save(state, buffer, pickle_protocol=protocol, _use_new_zipfile_serialization=is_zip)
    return buffer.getvalue()


STATE = {"a": torch.ones(2, 3), "b": torch.ones(4).bfloat16()}
FILES = [saved(STATE, is_zip) for is_zip in (True, False)]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "pytorch_model.bin"

    def read_bytes(content):
        path.write_bytes(content)
        return {name: tensor.tolist() for name, tensor in read_torch_file(path).items()}

    return read_bytes


@pytest.mark.parametrize("is_zip", [True, False])
def test_a_newer_pickle_protocol(read, is_zip):
    assert read(saved({"a": torch.ones(2)}, is_zip, protocol=4)) == {"a": [1, 1]}


@settings(max_examples=int(os.environ.get("SUBFIT_FUZZ", "300")))
@given(
    st.sampled_from(FILES),
    st.lists(st.tuples(st.integers(0, 2000), st.binary(min_size=1, max_size=4)), max_size=3),
)
def test_a_damaged_file_is_read_or_refused(read, content, damage):
    content = bytearray(content)
    for at, junk in damage:
        at %= len(content)
        content[at : at + len(junk)] = junk
    with suppress(ValueError):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        b"\x80\x02Nr\xff\xff\xff\x7f.",  # a memo index of two thousand million
        b"\x80\x04\x8e" + (1 << 60).to_bytes(8, "little"),  # that many bytes
        b"\x80\x02})q\x00" + b"h\x00\x86q\x00" * 80 + b"Ns.",  # a key whose hash takes 2**80 steps
        pickle.dumps([1, 2], 2),
        saved({"a": torch.ones(1).expand(10**6, 10**6)}, True),
    ],
    ids=["memo", "length", "hash", "list", "strides"],
)
def test_a_small_file_cannot_claim_much_memory_or_time(read, content):
    with pytest.raises(ValueError, match=r"\w"):
        read(content)
