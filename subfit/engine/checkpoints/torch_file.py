"""Reads PyTorch's `.bin` files without PyTorch, and without running code from them."""

import io
import math
import mmap
import pickletools
import struct
import zipfile
from collections.abc import Callable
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
_MAX_STEPS = 1_000_000  # a tensor takes about 40
_MAX_DIMENSIONS = 8
_MAX_PICKLE_BYTES = 20_000_000

_DAMAGE: tuple[type[Exception], ...] = (LookupError, TypeError, AttributeError, OverflowError, struct.error)
_DAMAGE += (zipfile.BadZipFile, EOFError, OSError, RuntimeError)  # all of them from zipfile

_DICTIONARY, _TENSOR = "collections.OrderedDict", "torch._utils._rebuild_tensor_v2"
_GLOBALS = {_DICTIONARY, _TENSOR, *(f"torch.{name}" for name in _STORAGE_TYPES)}
_LITERALS = {"BININT", "BININT1", "BININT2", "LONG1", "BINFLOAT", "NONE"}
_LITERALS |= {"BINUNICODE", "SHORT_BINUNICODE", "BINSTRING", "SHORT_BINSTRING"}
_EMPTIES: dict[str, Callable[[], object]] = {
    "EMPTY_DICT": dict,
    "EMPTY_LIST": list,
    "EMPTY_TUPLE": tuple,
    "NEWFALSE": bool,
    "NEWTRUE": lambda: True,
}
# How many items a step takes from the stack.
_TAKES = {"TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3, "APPEND": 1, "SETITEM": 2, "REDUCE": 2, "STACK_GLOBAL": 2}
_TAKES |= {"BINPERSID": 1, "BUILD": 1}
_TAKES_MARKED = ("TUPLE", "APPENDS", "SETITEMS")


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


class _Unpickler:
    """Builds dictionaries and descriptions of tensors, and nothing else.

    Python's own unpickler allocates whatever a damaged size or memo index asks for.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.storages: dict[str, _Storage] = {}
        self._file = file
        self._stack: list[Any] = []
        self._marks: list[int] = []
        self._memo: dict[int, Any] = {}

    def load(self) -> Any:
        for count, (opcode, argument, _) in enumerate(pickletools.genops(self._file)):
            if count > _MAX_STEPS:
                raise ValueError("it lists far more tensors than any model has")
            if opcode.name in _TAKES or opcode.name in _TAKES_MARKED:
                start = len(self._stack) - _TAKES[opcode.name] if opcode.name in _TAKES else self._marks.pop()
                items, self._stack[start:] = self._stack[start:], []
                self._combine(opcode.name, items)
            else:
                self._step(opcode.name, argument)
        return self._stack.pop()

    def _step(self, name: str, argument: Any) -> None:
        if name in _LITERALS:
            self._stack.append(argument)
        elif name in _EMPTIES:
            self._stack.append(_EMPTIES[name]())
        elif name == "GLOBAL":
            self._stack.append(_global(argument.replace(" ", ".")))
        elif name == "MARK":
            self._marks.append(len(self._stack))
        elif name in ("BINPUT", "LONG_BINPUT", "MEMOIZE"):
            self._memo[len(self._memo) if argument is None else argument] = self._stack[-1]
        elif name in ("BINGET", "LONG_BINGET"):
            self._stack.append(self._memo[argument])
        elif name not in ("PROTO", "FRAME", "STOP"):
            raise ValueError(f"it holds a {name} instruction, which plain tensors do not need")

    def _combine(self, name: str, items: list[Any]) -> None:
        """BUILD only sets a state dict's metadata, so its item is dropped."""
        if name.startswith("TUPLE"):
            self._stack.append(tuple(items))
        elif name.startswith("APPEND"):
            self._stack[-1].extend(items)
        elif name.startswith("SETITEM"):
            self._stack[-1].update(zip(map(_name, items[::2]), items[1::2], strict=True))
        elif name == "STACK_GLOBAL":
            self._stack.append(_global(".".join(items)))
        elif name == "BINPERSID":
            _, type_name, key, _, size = items[0][:5]
            storage = _Storage(_name(key), _name(type_name).removeprefix("torch."), _count(size))
            self._stack.append(self.storages.setdefault(key, storage))
        elif name == "REDUCE":
            self._stack.append(_call(*items))


def _global(name: str) -> str:
    if name not in _GLOBALS:
        raise ValueError(f"it holds {name[:100]}, which is not a plain tensor")
    return name


def _call(function: Any, arguments: Any) -> dict[str, Any] | _Tensor:
    if function == _DICTIONARY:
        pairs = arguments[0] if arguments else []  # only Python 2 gave the items here
        found = {_name(key): value for key, value in pairs}
        pairs.clear()  # or a short file could ask for any number of copies
        return found
    storage, offset, shape, strides = arguments[:4]
    if (
        function != _TENSOR
        or not isinstance(storage, _Storage)
        or max(len(shape), len(strides)) > _MAX_DIMENSIONS
    ):
        raise ValueError("a tensor's description is damaged")
    return _Tensor(storage, _count(offset), tuple(map(_count, shape)), tuple(map(_count, strides)))


def _name(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("a name in it is damaged")
    return value


def _count(value: Any) -> int:
    if not isinstance(value, int) or not 0 <= value < 1 << 48:
        raise ValueError("a size in it is damaged")
    return value


def read_torch_file(path: Path) -> dict[str, np.ndarray]:
    """The tensors of a state dict, as views of the mapped file. Raises ValueError if it is damaged."""
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        try:
            is_zip = content[:4] == b"PK\x03\x04"
            tensors, starts = (
                _index_zip(file) if is_zip else _index_stream(io.BytesIO(content[:_MAX_PICKLE_BYTES]))
            )
            return {
                name: _view(content, starts[tensor.storage.key], tensor) for name, tensor in tensors.items()
            }
        except _DAMAGE as error:
            raise ValueError("it is damaged, or holds more than plain tensors") from error


def _index_zip(file: IO[bytes]) -> tuple[dict[str, _Tensor], dict[str, int]]:
    """The container of PyTorch 1.6 and later: the tensors, and the byte at which each storage starts."""
    with zipfile.ZipFile(file) as archive:
        members = {member.filename.partition("/")[2]: member for member in archive.infolist()}
        if any(member.compress_type != zipfile.ZIP_STORED for member in members.values()):
            raise ValueError("it has been compressed")
        with archive.open(members["data.pkl"]) as index:
            unpickler = _Unpickler(io.BytesIO(index.read(_MAX_PICKLE_BYTES)))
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
        storage = unpickler.storages[_name(key)]
        starts[key] = end + 8
        end = starts[key] + storage.size * storage.dtype.itemsize
    return tensors, starts


def _view(content: mmap.mmap, start: int, tensor: _Tensor) -> np.ndarray:
    dtype = tensor.storage.dtype
    if math.prod(tensor.shape) > len(content):  # with strides of 0, a few bytes can claim any size
        raise ValueError("a tensor is larger than the file")
    storage = np.frombuffer(content, dtype, tensor.storage.size, start)
    strides = [stride * dtype.itemsize for stride in tensor.strides]
    # Unlike as_strided, this constructor refuses a view that reaches outside its buffer.
    return np.ndarray(tensor.shape, dtype, storage, tensor.offset * dtype.itemsize, strides)
