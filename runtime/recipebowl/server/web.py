"""The served calls as an HTTP application: POST /NAME with the arguments as JSON."""

from collections.abc import Mapping
from functools import cache, partial

import anyio
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from recipebowl import (
    BundleError,
    CookbookError,
    InputError,
    RecipeBowl,
    RecipeBowlError,
    RecipeNotFoundError,
    to_json,
)
from recipebowl.server.access import Access
from recipebowl.server.calls import CALLS, MAX_REQUEST_BYTES, Call, too_large
from recipebowl.server.openapi import document

_BODY_SECONDS = 10
_THREADS = 2  # one slow call holds up no other, and more threads only fight for the interpreter
_STATUSES = {RecipeNotFoundError: 404, BundleError: 503, CookbookError: 503}
_LOST = 'Post JSON such as {"foods": ["rice"]} to /recommend. GET /openapi.json lists every call.'


def application(rb: RecipeBowl, access: Access) -> ASGIApp:
    """The API over one loaded model."""
    turns = anyio.CapacityLimiter(_THREADS)
    described = cache(lambda: to_json(document(needs_token=bool(access.token))))

    async def describe(request: Request) -> Response:
        access.check_token(request.headers)
        return _reply(await run_in_threadpool(described))

    async def answer(call: Call, request: Request) -> Response:
        access.check_token(request.headers)
        if request.scope["query_string"]:
            raise InputError("Put the fields in a JSON body, and none in the URL.")
        body = await _body(request) or b"{}"
        return _reply(await anyio.to_thread.run_sync(call.answer, rb, body, limiter=turns))

    routes = [
        Route(f"/{name}", partial(answer, call), methods=["GET" if call.is_list else "POST"])
        for name, call in CALLS.items()
    ]
    app = Starlette(
        routes=[*routes, Route("/openapi.json", describe)],
        exception_handlers=dict.fromkeys((HTTPException, RecipeBowlError, Exception), _on_error),
    )
    app.router.redirect_slashes = False
    shared = CORSMiddleware(app, access.origins, ["GET", "POST"], ["Authorization"])

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            access.check_sender(Headers(scope=scope))
        except HTTPException as error:
            return await _failure(error)(scope, receive, send)
        return await (shared if access.origins else app)(scope, receive, send)

    return guarded


async def _body(request: Request) -> bytes:
    """The body, refused as soon as it is known to be too large or too slow."""
    body, declared = b"", int(request.headers.get("content-length", 0))
    chunks = request.stream()
    try:
        with anyio.fail_after(_BODY_SECONDS):
            while max(len(body), declared) <= MAX_REQUEST_BYTES:
                if (chunk := await anext(chunks, None)) is None:
                    return body
                body += chunk
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"Send the whole body within {_BODY_SECONDS} s.") from None
    raise HTTPException(413, str(too_large()))


def _reply(text: str, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(text, status, headers, "application/json")


async def _on_error(request: Request, error: Exception) -> Response:
    return _failure(error)


def _failure(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message = _LOST if error.status_code in (404, 405) else error.detail
        return _reply(to_json(InputError(message)), error.status_code, error.headers)
    if isinstance(error, RecipeBowlError):
        return _reply(to_json(error), _STATUSES.get(type(error), 400))
    return _reply(to_json(RecipeBowlError("The server failed. Its own output says why.")), 500)
