"""Runs the HTTP application under uvicorn, in one process or several."""

import gc
import socket
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from recipebowl import InputError, RecipeBowl
from recipebowl.server.access import Access
from recipebowl.server.web import application

MAX_WORKERS = 64
_PORTS = range(1 << 16)


def serve_http(
    opener: Callable[[], RecipeBowl],
    access: Access,
    port: int,
    workers: int,
    on_listening: Callable[[str], None],
) -> None:
    """Serve until interrupted. Each worker is a new process, to which `opener` is pickled."""
    if not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"--workers is {workers}. Give 1 to {MAX_WORKERS}.", "workers")
    factory = partial(_ready_application, opener, access)
    config = uvicorn.Config(
        factory,
        factory=True,
        workers=workers,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        access_log=False,
        log_level="warning",
        timeout_graceful_shutdown=5,
    )
    with _listener(access.host, port) as listener:
        if workers == 1:
            config.load()
        else:
            _warmed(opener()).close()  # a fault is told once, and a stale index is made once
        name = f"[{access.host}]" if listener.family == socket.AF_INET6 else access.host
        on_listening(f"http://{name}:{listener.getsockname()[1]}")
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def _listener(host: str, port: int) -> socket.socket:
    if port not in _PORTS:
        raise InputError(f"--port is {port}. Give 0 to {_PORTS[-1]}.", "port")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        message = f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        raise InputError(message, "port") from error
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warmed(rb: RecipeBowl) -> RecipeBowl:
    """Load now what the first request would wait for."""
    rb.recommend(max(rb.foods, key=lambda food: food.popularity).name)
    return rb


def _ready_application(opener: Callable[[], RecipeBowl], access: Access) -> ASGIApp:
    app = application(_warmed(opener()), access)
    gc.freeze()  # or a request now and then waits while the collector walks the food table
    return app
