"""RecipeBowl behind a web endpoint, with the standard library alone.

python examples/server.py
curl http://127.0.0.1:8000/recommend --json '{"foods": ["rice", "eggs"], "avoid": ["sesame"]}'
"""

import argparse
import json
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from recipebowl import RecipeBowl, RecipeBowlError
from recipebowl.errors import InputError

MAX_BODY = 64 * 1024
FIELDS = ("foods", "tags", "avoid", "diet", "k", "novelty")


def arguments(body: bytes) -> dict[str, Any]:
    """A request's fields. An unknown one is refused: it may be a misspelt "avoid"."""
    try:
        fields = json.loads(body, object_pairs_hook=_once_each)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The body cannot be read as JSON: {error}") from error
    if not isinstance(fields, dict) or "foods" not in fields or fields.keys() - FIELDS:
        raise InputError(f"Send a JSON object with foods, and any of {', '.join(FIELDS[1:])}.")
    return fields


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a field is given twice. Put its values in one list.")
    return dict(pairs)


class Handler(BaseHTTPRequestHandler):
    """Answers POST /recommend. Every request's thread shares one `RecipeBowl`."""

    timeout = 10  # seconds that a silent client may hold a thread

    def __init__(self, rb: RecipeBowl, *connection: Any) -> None:
        self.rb = rb
        super().__init__(*connection)

    def do_GET(self) -> None:
        self.reply(404, {"error": 'Post JSON such as {"foods": ["rice"]} to /recommend.'})

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            return self.reply(411, {"error": "Send a Content-Length header."})
        if float(length) > MAX_BODY:
            return self.reply(413, {"error": f"Send a body of at most {MAX_BODY} bytes."})
        body = self.rfile.read(int(float(length)))
        if self.path != "/recommend":
            return self.reply(404, {"error": "Post to /recommend."})
        try:
            advice = self.rb.recommend(**arguments(body))
        except RecipeBowlError as error:
            return self.reply(400, {"error": str(error)})
        return self.reply(200, asdict(advice))

    def reply(self, status: int, answer: dict[str, Any]) -> None:
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # the default of 5 drops connections in a burst


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve RecipeBowl at POST /recommend.")
    parser.add_argument("--model", metavar="DIR", help="a bundle; the default is the shipped one")
    parser.add_argument("--host", default="127.0.0.1", help="the default is this machine only")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    args = parser.parse_args()
    try:
        server = Server((args.host, args.port), partial(Handler, RecipeBowl(args.model)))
    except (RecipeBowlError, OSError, OverflowError) as error:
        parser.exit(1, f"Cannot serve on {args.host}:{args.port}: {error}\n")
    with server, suppress(KeyboardInterrupt):
        print(f"Serving http://{args.host}:{server.server_port}/recommend", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
