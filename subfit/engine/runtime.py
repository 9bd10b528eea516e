"""Runs stored graphs. Only this module imports onnxruntime."""

import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

# The runtime uploads usage events unless told otherwise before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime as ort


class Session:
    """One graph. Each call runs on the calling thread alone, and any number of threads may call at once."""

    def __init__(self, path: Path) -> None:
        options = ort.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # shapes differ at every call
        options.log_severity_level = 4  # failures come as exceptions
        # On x86 without VNNI, this switches to int8 kernels whose sums cannot overflow.
        options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = ort.InferenceSession(path, options, ["CPUExecutionProvider"], enable_fallback=0)

    def run(self, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        return self._session.run(None, inputs)
