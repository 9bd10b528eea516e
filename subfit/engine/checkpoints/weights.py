"""A checkpoint's tensors by name, mapped and not loaded, so that large models export in little memory."""

import json
import pickle
import struct
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from subfit.engine.checkpoints.torch_file import BFLOAT16, read_torch_file
from subfit.engine.hub import Files
from subfit.engine.network import Linear, Norm
from subfit.errors import SubfitError

_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
_FLOAT_TYPES: dict[str, np.dtype] = {"F32": np.dtype("<f4"), "F16": np.dtype("<f2"), "BF16": BFLOAT16}
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, EOFError, OverflowError)


@dataclass(frozen=True)
class Weights:
    tensors: dict[str, np.ndarray]
    changes: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)  # low-rank, by layer

    def first(self, *names: str) -> np.ndarray:
        """Tied tensors are saved under any one of their names."""
        return self.tensors[next((name for name in names if name in self.tensors), names[0])]

    def linear(self, name: str) -> Linear:
        return Linear(
            self.tensors[f"{name}.weight"], self.tensors.get(f"{name}.bias"), self.changes.get(name)
        )

    def norm(self, name: str, epsilon: float) -> Norm:
        return Norm(self.tensors[f"{name}.weight"], self.tensors.get(f"{name}.bias"), epsilon)


def read_weights(files: Files) -> Weights:
    path = files.first(*_WEIGHT_FILES, *(f"{name}.index.json" for name in _WEIGHT_FILES))
    paths = [path]
    if path.suffix == ".json":
        shards = {Path(name).name for name in read_json(path)["weight_map"].values()}
        paths = [files.first(name) for name in sorted(shards)]
    return Weights({name: tensor for path in paths for name, tensor in read_tensors(path).items()})


def read_json(path: Path) -> dict:
    return json.loads(path.read_bytes())


def read_tensors(path: Path) -> dict[str, np.ndarray]:
    try:
        tensors = _read_safetensors(path) if path.suffix == ".safetensors" else read_torch_file(path)
    except (*_DAMAGE, pickle.UnpicklingError, zipfile.BadZipFile, struct.error) as error:
        cause = " ".join(str(error).split())
        raise SubfitError(
            f"Cannot read the weights in {path}: {cause}. Get a fresh copy of the model."
        ) from error
    return {name: _widen(tensor) if tensor.dtype == BFLOAT16 else tensor for name, tensor in tensors.items()}


def _read_safetensors(path: Path) -> dict[str, np.ndarray]:
    """The safetensors library copies every tensor, and cannot give bfloat16 to numpy."""
    content = np.asarray(np.memmap(path, np.uint8, "r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    if start > len(content):
        raise ValueError("it is not a safetensors file")
    body = content[start:]
    return {
        name: body[slice(*entry["data_offsets"])].view(_FLOAT_TYPES[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if entry.get("dtype") in _FLOAT_TYPES
    }


def _widen(bfloat16_bits: np.ndarray) -> np.ndarray:
    return (bfloat16_bits.astype(np.uint32) << 16).view(np.float32)
