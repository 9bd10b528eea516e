"""Runs stored graphs. Only this module imports onnxruntime."""

import contextlib
import ctypes
import io
import math
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from subfit.errors import SubfitError
from subfit.progress import Progress

# The runtime uploads usage events unless told otherwise before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime as ort

Tensor: TypeAlias = ort.OrtValue  # an array that stays on its device

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_FATAL_ONLY = 4  # failures come as exceptions
_NO_CUDA_LIBRARIES = "the CUDA libraries cannot be loaded (pip install 'subfit[cuda]' adds them)"


class Session:
    """One graph. Each call runs on the calling thread alone, and any number of threads may call at once."""

    def __init__(self, path: Path, device: str = "cpu") -> None:
        self.device = device
        try:
            self._session = _open(path, device)
        except Exception as error:  # the runtime's errors share no narrower class
            remedy = "Remove it with `subfit models remove`" if device == "cpu" else "Use --device cpu"
            raise SubfitError(
                f"Cannot load {path}: {' '.join(str(error).split())[:200]}. {remedy}."
            ) from error
        if _PROVIDERS[device] not in self._session.get_providers():
            raise SubfitError(f"The model cannot run on the GPU: {_NO_CUDA_LIBRARIES}. Use --device cpu.")
        self.input_shapes = {value.name: value.shape for value in self._session.get_inputs()}

    def run(self, inputs: Mapping[str, np.ndarray | Tensor]) -> list[np.ndarray]:
        return self._session.run(None, inputs)

    def fill(self, inputs: Mapping[str, np.ndarray | Tensor], outputs: Mapping[str, Tensor]) -> None:
        """Writes the outputs into these tensors."""
        binding = self.binding()
        binding.set_inputs(inputs)
        binding.set_outputs(outputs)
        binding.run([])

    def binding(self) -> "Binding":
        return Binding(self._session, self.device)

    def allocate(self, shapes: Sequence[Sequence[int]]) -> list[Tensor]:
        """Uninitialised floats, for tensors of one size."""
        if self.device != "cpu":
            return [Tensor.ortvalue_from_shape_and_type(shape, np.float32, self.device) for shape in shapes]
        # numpy asks the system for huge pages for a block this large, and attention runs faster on those.
        block = np.empty((len(shapes), math.prod(shapes[0])), np.float32)
        return [
            Tensor.ortvalue_from_numpy(part.reshape(shape)) for part, shape in zip(block, shapes, strict=True)
        ]


class Binding:
    """Inputs and outputs that stay set from call to call. For use by one thread."""

    def __init__(self, session: ort.InferenceSession, device: str) -> None:
        self._session, self._device = session, device
        self._binding = session.io_binding()
        self._output_names: dict[str, None] = {}  # in the order in which the runtime lists them

    def set_inputs(self, inputs: Mapping[str, np.ndarray | Tensor]) -> None:
        for name, value in inputs.items():
            if isinstance(value, np.ndarray):
                self._binding.bind_cpu_input(name, np.ascontiguousarray(value))
            else:
                self._binding.bind_ortvalue_input(name, value)

    def set_outputs(self, outputs: Mapping[str, Tensor]) -> None:
        for name, tensor in outputs.items():
            self._binding.bind_ortvalue_output(name, tensor)
            self._output_names[name] = None

    def run(self, outputs: list[str]) -> list[Tensor]:
        """Gives these outputs in new memory on the device."""
        for name in outputs:
            self._binding.bind_output(name, self._device)
            self._output_names[name] = None
        self._binding.synchronize_inputs()
        self._session.run_with_iobinding(self._binding)
        self._binding.synchronize_outputs()
        results = dict(zip(self._output_names, self._binding.get_outputs(), strict=True))
        return [results[name] for name in outputs]


def _open(path: Path, device: str) -> ort.InferenceSession:
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # shapes differ at every call
    options.log_severity_level = _FATAL_ONLY
    return ort.InferenceSession(path, options, [_PROVIDERS[device]], enable_fallback=0)


def choose_device(wanted: str, progress: Progress) -> str:
    """Settles "auto" on "cpu" or "cuda". A GPU is never passed over in silence."""
    if wanted not in ("auto", *_PROVIDERS):
        raise SubfitError(f"Unknown device {wanted}. Use auto, cpu or cuda.")
    if wanted == "cpu":
        return "cpu"
    has_gpu = _has_gpu()
    if has_gpu and _cuda_loads():
        progress.say("Running on the GPU.")
        return "cuda"
    if wanted == "cuda":
        cause = _NO_CUDA_LIBRARIES if has_gpu else "there is no NVIDIA GPU with a driver"
        raise SubfitError(f"Cannot use --device cuda: {cause}. Use --device cpu.")
    if has_gpu:
        progress.say(f"Running on the CPU: there is a GPU, but {_NO_CUDA_LIBRARIES}.")
    return "cpu"


def _has_gpu() -> bool:
    """Asks the driver, because the runtime cannot look without printing errors."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return driver.cuInit(0) == 0


def _cuda_loads() -> bool:
    if _PROVIDERS["cuda"] not in ort.get_available_providers():
        return False
    ort.set_default_logger_severity(_FATAL_ONLY)
    with contextlib.redirect_stdout(io.StringIO()):
        ort.preload_dlls()
    try:
        Tensor.ortvalue_from_numpy(np.zeros(1, np.float32), "cuda")
    except Exception:  # the runtime's errors share no narrower class
        return False
    return True
