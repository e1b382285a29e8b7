"""`rb serve`: the public calls for other programs."""

import argparse
import os
import sys
from functools import partial

from recipebowl import InputError, RecipeBowl, default_path
from recipebowl.cli.console import needing_extra, show
from recipebowl.cli.options import Commands, add_command
from recipebowl.cli.output import report

_HTTP_OPTIONS = ("host", "port", "workers", "allow_host", "allow_origin")


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "serve", "answer other programs, over HTTP or MCP", _run)
    parser.add_argument(
        "--mcp", action="store_true", help="serve an assistant on standard input and output"
    )
    parser.add_argument(
        "--no-cookbook", action="store_true", help="leave out your recipes, pantry and profile"
    )
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 picks a free one")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        type=str.lower,
        metavar="ADDRESS",
        help="any but this machine's own needs a token in RECIPEBOWL_TOKEN",
    )
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="how many processes")
    for option, metavar, meaning in (
        ("--allow-host", "NAME", "another name that the server is reached by"),
        ("--allow-origin", "ORIGIN", "a site whose pages may call it, as http://localhost:5173"),
    ):
        parser.add_argument(
            option, action="append", default=[], type=str.lower, metavar=metavar, help=meaning
        )


def _run(args: argparse.Namespace) -> None:
    opener = partial(RecipeBowl, args.model, cookbook=None if args.no_cookbook else default_path())
    (_serve_mcp if args.mcp else _serve_http)(args, opener)


def _serve_mcp(args: argparse.Namespace, opener: partial[RecipeBowl]) -> None:
    for name in _HTTP_OPTIONS:
        if getattr(args, name) != args.parser.get_default(name):
            raise InputError(f"--mcp opens no port. Leave out --{name.replace('_', '-')}.")
    with needing_extra("rb serve", "serve"):
        from recipebowl.server.assistant import serve_mcp
    serve_mcp(opener())


def _serve_http(args: argparse.Namespace, opener: partial[RecipeBowl]) -> None:
    with needing_extra("rb serve", "serve"):
        from recipebowl.server.access import TOKEN_VARIABLE, Access
        from recipebowl.server.listening import serve_http

    def announce(url: str) -> None:
        report(args, {"url": url}, f"Serving {url}")
        sys.stdout.flush()
        if not args.no_cookbook:
            show(
                "Your recipes, pantry and profile apply. --no-cookbook leaves them out.", sys.stderr
            )

    token = os.environ.get(TOKEN_VARIABLE, "")
    access = Access(args.host, tuple(args.allow_host), tuple(args.allow_origin), token)
    serve_http(opener, access, args.port, args.workers, announce)
