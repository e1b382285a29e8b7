"""Runs one ONNX graph. This is the only module that imports onnxruntime."""

import ctypes
import os
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import BundleError

if TYPE_CHECKING:
    import onnxruntime

# onnxruntime sends telemetry and writes a device id unless this is set before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_opened: WeakSet["Graph"] = WeakSet()
_opening = RLock()


class Graph:
    """A graph with one output. It can be called from many threads, and after a fork."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        self._threads = threads
        self._session: onnxruntime.InferenceSession | None = None
        try:
            self._source = path.read_bytes()
            session = self._open()
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise BundleError(
                f"{path} cannot be loaded: {error}. Upgrade onnxruntime, or export it again.", path
            ) from error
        self._inputs = [node.name for node in session.get_inputs()]
        self._outputs = [node.name for node in session.get_outputs()]

    def __call__(self, *arrays: NDArray[Any]) -> NDArray[np.float32]:
        feed = dict(zip(self._inputs, arrays, strict=True))
        output: NDArray[np.float32] = (self._session or self._open()).run(self._outputs, feed)[0]
        return output

    def _open(self) -> "onnxruntime.InferenceSession":
        with _opening:
            if self._session is None:
                import onnxruntime  # slow to load, and a program may only read recipe files

                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = self._threads
                options.log_severity_level = 4
                options.add_session_config_entry("session.intra_op.allow_spinning", "0")
                # Its fallback prints to stdout, and there is no other provider to fall back to.
                self._session = onnxruntime.InferenceSession(
                    self._source, options, providers=["CPUExecutionProvider"], enable_fallback=0
                )
                _opened.add(self)
            return self._session


def _abandon_sessions() -> None:
    """In a forked child, give up the parent's sessions. Each graph opens its own when called.

    A session's threads are gone and its locks may be held, so using or freeing it can hang. The
    reference that is never given back stops it being freed, even when the interpreter exits.
    """
    for graph in _opened:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(graph._session))
        graph._session = None
    _opened.clear()
    _opening.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_opening.acquire, after_in_parent=_opening.release, after_in_child=_abandon_sessions
    )
