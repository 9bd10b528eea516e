"""Reads PyTorch's `.bin` files without PyTorch, and without running code from them."""

import mmap
import pickle
import struct
import zipfile
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

BFLOAT16 = np.dtype("<u2")  # numpy has no such type, so its bits are carried as integers
_STORAGE_TYPES: dict[str, np.dtype] = {
    "FloatStorage": np.dtype("<f4"),
    "HalfStorage": np.dtype("<f2"),
    "BFloat16Storage": BFLOAT16,
    "LongStorage": np.dtype("<i8"),
}
_STREAM_MAGIC = 0x1950A86A20F9469CFC6C


@dataclass(frozen=True)
class _Storage:
    key: str
    type_name: str
    size: int

    @property
    def dtype(self) -> np.dtype:
        return _STORAGE_TYPES[self.type_name]


@dataclass(frozen=True)
class _Tensor:
    storage: _Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


class _Unpickler(pickle.Unpickler):
    """Builds dictionaries and descriptions of tensors, and nothing else."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.storages: dict[str, _Storage] = {}

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda storage, offset, shape, strides, *_: _Tensor(storage, offset, shape, strides)
        if module == "torch" and name in _STORAGE_TYPES:
            return name
        raise ValueError(f"it holds {module}.{name}, which is not a plain tensor")

    def persistent_load(self, identifier: Any) -> _Storage:
        _, type_name, key, _, size, *_ = identifier
        return self.storages.setdefault(key, _Storage(key, type_name, size))


def read_torch_file(path: Path) -> dict[str, np.ndarray]:
    """The tensors of a state dict, as views of the mapped file."""
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        tensors, starts = _index_zip(file) if content[:4] == b"PK\x03\x04" else _index_stream(file)
    return {name: _view(content, starts[tensor.storage.key], tensor) for name, tensor in tensors.items()}


def _index_zip(file: IO[bytes]) -> tuple[dict[str, _Tensor], dict[str, int]]:
    """The container of PyTorch 1.6 and later: the tensors, and the byte at which each storage starts."""
    with zipfile.ZipFile(file) as archive:
        members = {member.filename.partition("/")[2]: member for member in archive.infolist()}
        if any(member.compress_type != zipfile.ZIP_STORED for member in members.values()):
            raise ValueError("it has been compressed")
        unpickler = _Unpickler(archive.open(members["data.pkl"]))
        tensors = unpickler.load()
    starts = {}
    for key in unpickler.storages:
        file.seek(members[f"data/{key}"].header_offset + 26)  # the lengths of the name and of the padding
        skipped_bytes = sum(struct.unpack("<HH", file.read(4)))
        starts[key] = file.tell() + skipped_bytes
    return tensors, starts


def _index_stream(file: IO[bytes]) -> tuple[dict[str, _Tensor], dict[str, int]]:
    """The older container: five pickles, then each storage after an 8-byte count."""
    if _Unpickler(file).load() != _STREAM_MAGIC:
        raise ValueError("it is not a PyTorch file")
    for _ in ("protocol", "system"):
        _Unpickler(file).load()
    unpickler = _Unpickler(file)
    tensors = unpickler.load()
    keys = _Unpickler(file).load()
    starts, end = {}, file.tell()
    for key in keys:
        storage = unpickler.storages[key]
        starts[key] = end + 8
        end = starts[key] + storage.size * storage.dtype.itemsize
    return tensors, starts


def _view(content: mmap.mmap, start: int, tensor: _Tensor) -> np.ndarray:
    dtype = tensor.storage.dtype
    storage = np.frombuffer(content, dtype, tensor.storage.size, start)
    strides = [stride * dtype.itemsize for stride in tensor.strides]
    # Unlike as_strided, this constructor refuses a view that reaches outside its buffer.
    return np.ndarray(tensor.shape, dtype, storage, tensor.offset * dtype.itemsize, strides)
