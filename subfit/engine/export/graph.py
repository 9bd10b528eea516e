"""An ONNX graph under construction, whose large tensors go straight to disk."""

import hashlib
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import helper, numpy_helper

RUNTIME_DOMAIN = "com.microsoft"
_WEIGHTS_FILE = "weights"
_INLINE_BYTES = 1024
_PAGE_BYTES = 4096  # the runtime maps a tensor that starts on a page, instead of reading it

Operand = str | np.ndarray | np.generic


class WeightsFile:
    """The large tensors of several graphs. Equal ones, such as tied embeddings, are written once."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: dict[bytes, int] = {}

    def add(self, array: np.ndarray, name: str) -> onnx.TensorProto:
        digest = hashlib.sha256(array.data).digest()
        if digest not in self._offsets:
            self._file.write(bytes(-self._file.tell() % _PAGE_BYTES))
            self._offsets[digest] = self._file.tell()
            self._file.write(array.data)
        tensor = onnx.TensorProto(name=name, dims=array.shape, data_type=_type_code(array.dtype))
        tensor.data_location = onnx.TensorProto.EXTERNAL
        place = {"location": _WEIGHTS_FILE, "offset": self._offsets[digest], "length": array.nbytes}
        for key, setting in place.items():
            tensor.external_data.add(key=key, value=str(setting))
        return tensor


@contextmanager
def open_weights(folder: Path) -> Iterator[WeightsFile]:
    with (folder / _WEIGHTS_FILE).open("wb") as file:
        yield WeightsFile(file)


class Graph:
    """Values are known by name. An array given as an operand becomes a constant."""

    def __init__(self, weights_file: WeightsFile) -> None:
        self._weights_file = weights_file
        self._proto = onnx.GraphProto(name="subfit")
        self._names = (f"v{number}" for number in itertools.count())

    def input(self, name: str, dtype: type, shape: list[int | str] | None) -> str:
        self._proto.input.append(helper.make_tensor_value_info(name, _type_code(dtype), shape))
        return name

    def output(self, name: str, value: str, dtype: type = np.float32) -> None:
        """Renames the value, since an Identity node would copy it."""
        for node in self._proto.node:
            for names in (node.input, node.output):
                if value in names:
                    names[:] = [name if other == value else other for other in names]
        self._proto.output.append(helper.make_tensor_value_info(name, _type_code(dtype), None))

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        return self.ops(kind, 1, *operands, **attributes)[0]

    def ops(self, kind: str, outputs: int, *operands: Operand, **attributes: Any) -> list[str]:
        """An operator with several outputs."""
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        names = [next(self._names) for _ in range(outputs)]
        self._proto.node.append(helper.make_node(kind, inputs, names, name=names[0], **attributes))
        return names

    def reshape(self, value: str, *shape: int) -> str:
        """A 0 keeps that dimension."""
        return self.op("Reshape", value, ints(*shape))

    def to_float(self, value: str) -> str:
        return self.op("Cast", value, to=onnx.TensorProto.FLOAT)

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        path.write_bytes(
            helper.make_model(self._proto, opset_imports=opsets, ir_version=9).SerializeToString()
        )

    def _constant(self, value: np.ndarray | np.generic) -> str:
        array, name = np.asarray(value, order="C"), next(self._names)
        inline = array.nbytes <= _INLINE_BYTES
        self._proto.initializer.append(
            numpy_helper.from_array(array, name) if inline else self._weights_file.add(array, name)
        )
        return name


def ints(*values: int) -> np.ndarray:
    return np.array(values, np.int64)


def floats(array: np.ndarray) -> np.ndarray:
    return np.asarray(array, np.float32)


def _type_code(dtype: type | np.dtype) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
