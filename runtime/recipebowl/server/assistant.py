"""The served calls as the tools of a Model Context Protocol server."""

import json
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from recipebowl import InputError, RecipeBowl, RecipeBowlError, __version__, to_json
from recipebowl.server.calls import CALLS, Call

_INSTRUCTIONS = (
    "An offline cooking recommender. Start with `recommend`, and fetch a dish with `recipe`. "
    "Pass every allergy in `avoid`. `search` and `recipe` apply no allergy, so `check` what they "
    'give. Its verdict "none found" does not mean safe, and "unknown" means that it cannot tell.'
)
_TOO_LONG = ("foods",)  # the whole table would fill an assistant's context; `resolve` gives a row
_TOOLS = {name: call for name, call in CALLS.items() if name not in _TOO_LONG}


def serve_mcp(rb: RecipeBowl) -> None:
    """Serve on standard input and output, until the client closes them."""

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(map(_tool, _TOOLS.values())))

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(_result, rb, params)

    server = Server(
        "recipebowl",
        version=__version__,
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )

    async def run() -> None:
        async with stdio_server() as (requests, answers):
            await server.run(requests, answers, server.create_initialization_options())

    anyio.run(run)


def _tool(call: Call) -> types.Tool:
    return types.Tool(
        name=call.name,
        description=call.description,
        input_schema=call.request.model_json_schema(),
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
    )


def _result(rb: RecipeBowl, params: types.CallToolRequestParams) -> types.CallToolResult:
    """A failure is a result too, so that the assistant reads its cause and can try again."""
    try:
        if params.name not in _TOOLS:
            raise InputError(f"There is no tool {params.name!r}. Use one of: {', '.join(_TOOLS)}.")
        body = json.dumps(params.arguments or {}).encode()
        text, failed = _TOOLS[params.name].answer(rb, body), False
    except RecipeBowlError as error:
        text, failed = to_json(error), True
    value = json.loads(text)
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=text)],
        structured_content=value if isinstance(value, dict) else {"result": value},
        is_error=failed,
    )
