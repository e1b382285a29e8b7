"""The OpenAPI description of the served calls."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from recipebowl import __version__
from recipebowl.server.calls import CALLS, Call

_Mode = Literal["validation", "serialization"]
_FAILURES = {
    "400": "A field is unknown or cannot be used, or the call has no answer.",
    "404": "No recipe has that id or title.",
    "default": "The sender, the token or the size is refused, or the server's files are damaged.",
}


class Error(BaseModel):
    """`error` names the cause and the fix. Each `kind` has further fields, as in Python."""

    model_config = ConfigDict(extra="allow")
    error: str
    kind: str


def document(*, needs_token: bool) -> dict[str, Any]:
    """What GET /openapi.json gives."""
    types: list[tuple[str, _Mode, Any]] = [("", "serialization", Error)]
    for call in CALLS.values():
        types.append((call.name, "serialization", call.result))
        types += [] if call.is_list else [(call.name, "validation", call.request)]
    schemas, shared = TypeAdapter.json_schemas(
        [(name, mode, TypeAdapter(kind)) for name, mode, kind in types],
        ref_template="#/components/schemas/{model}",
    )
    bearer = {"token": {"type": "http", "scheme": "bearer"}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "RecipeBowl", "version": __version__},
        "paths": {
            f"/{name}": {"get" if call.is_list else "post": _operation(call, schemas)}
            for name, call in CALLS.items()
        },
        "components": {"schemas": shared["$defs"], "securitySchemes": bearer},
        "security": [{"token": []}] if needs_token else [],
    }


def _operation(call: Call, schemas: dict[tuple[str, _Mode], Any]) -> dict[str, Any]:
    def holding(name: str, mode: _Mode = "serialization") -> dict[str, Any]:
        return {"content": {"application/json": {"schema": schemas[name, mode]}}}

    failures = {code: {"description": why, **holding("")} for code, why in _FAILURES.items()}
    operation: dict[str, Any] = {
        "operationId": call.name,
        "summary": call.summary,
        "description": call.description,
        "responses": {"200": {"description": "The answer.", **holding(call.name)}, **failures},
    }
    if not call.is_list:
        operation["requestBody"] = {"required": True, **holding(call.name, "validation")}
    return operation
