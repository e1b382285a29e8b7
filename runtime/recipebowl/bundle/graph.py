"""Runs one ONNX graph. This is the only module that imports onnxruntime."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import BundleError

# onnxruntime sends telemetry and writes a device id unless this is set before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


class Graph:
    """A graph with one output. It can be called from many threads."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise BundleError(
                f"{path} cannot be loaded: {error}. Upgrade onnxruntime, or export it again."
            ) from error
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]

    def __call__(self, *arrays: NDArray[Any]) -> NDArray[np.float32]:
        feed = dict(zip(self._inputs, arrays, strict=True))
        output: NDArray[np.float32] = self._session.run(self._outputs, feed)[0]
        return output
