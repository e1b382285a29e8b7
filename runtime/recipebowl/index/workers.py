"""Spreads a large job over the machine's cores.

Each worker is a fresh interpreter that runs only this module. So nothing is forked while an app has
threads, and an app's main module is not run again, as it would be by `multiprocessing`.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from recipebowl.bundle.bundle import Bundle

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Work = Callable[[Sequence[_Item]], list[_Result]]

MANY = 5000
"""Fewer items are done before workers have paid for their start."""

_BATCH = 256
_MOST_WORKERS = 4  # each holds a model and caches of a few hundred MB
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from recipebowl.index.workers import serve; serve()"
)
_FAILURES = (OSError, EOFError, ValueError, pickle.PickleError)


def spread(
    bundle: Bundle,
    items: Iterable[_Item],
    total: int,
    here: Callable[[], Work[_Item, _Result]],
    there: Callable[[Bundle], Work[_Item, _Result]],
) -> Iterator[_Result]:
    """A result for each of `total` items, in order.

    `there` is pickled, and sets a worker up. `here` does the same in this process: for a small job,
    and for any batch on which a worker fails, so that an error is raised where it can be caught.
    """
    stream = iter(items)
    batches = iter(lambda: list(islice(stream, _BATCH)), [])
    local, count = cache(here), _worker_count() if total >= MANY else 0
    done = _by_workers(bundle, batches, there, count) if count else ((b, None) for b in batches)
    for batch, results in done:
        yield from local()(batch) if results is None else results


def _worker_count() -> int:
    """Zero where there is one core, or where Python is part of another program."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    plain = Path(sys.executable or "").name.lower().startswith("python")
    usable = plain and not getattr(sys, "frozen", False) and (cores or 1) > 1
    return min(cores or 1, _MOST_WORKERS) if usable else 0


def _by_workers(
    bundle: Bundle, batches: Iterator[Any], there: object, count: int
) -> Iterator[tuple[Any, Any]]:
    idle: SimpleQueue[_Worker] = SimpleQueue()
    workers = [_Worker((bundle.folder, bundle.manifest["id"], there)) for _ in range(count)]
    for worker in workers:
        idle.put(worker)

    def run(batch: object) -> tuple[Any, Any]:
        worker = idle.get()
        try:
            return batch, worker.ask(batch)
        finally:
            idle.put(worker)

    pool = ThreadPoolExecutor(count)
    pending: deque[Future[tuple[Any, Any]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(run, batch))
            if len(pending) > 4 * count:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)
        for worker in workers:
            worker.stop()


class _Worker:
    """One process. It ends by itself when this one does, since its input then closes."""

    def __init__(self, setup: object) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._first = [sys.path, setup]
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def ask(self, batch: object) -> Any:
        """The results of a batch, or None if the process has failed."""
        process, messages, self._first = self._process, [*self._first, batch], []
        if process and process.stdin and process.stdout:
            try:
                process.stdin.write(b"".join(map(pickle.dumps, messages)))
                process.stdin.flush()
                return pickle.load(process.stdout)
            except _FAILURES:
                self.stop()
        return None

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def serve() -> None:
    """A worker's whole life: answer each batch on standard input."""
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    folder, bundle_id, there = pickle.load(requests)
    bundle = Bundle.open(folder)
    if bundle.manifest["id"] == bundle_id:
        work = there(bundle)
        gc.set_threshold(1_000_000)  # describing makes millions of objects, and few cycles
        while True:  # until the input closes, which raises
            pickle.dump(work(pickle.load(requests)), answers)
            answers.flush()
