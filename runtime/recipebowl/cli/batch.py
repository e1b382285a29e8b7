"""`rb suggest --batch`: one bowl a line in, and one answer a line out, as each arrives."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase
from itertools import groupby
from typing import Any, NamedTuple, cast

from recipebowl import Advice, InputError, RecipeBowl, RecipeBowlError, to_json
from recipebowl.json_form import read_request

Options = dict[str, Any]

_LONGEST_LINE = 1 << 20
_READ = 1 << 13  # about as many bowls as go through the model at once
_ADDED = ("tags", "avoid", "diet")  # a line cannot lift what the command keeps off the table


class _Line(NamedTuple):
    number: int
    foods: Any
    options: Options | InputError


def run_batch(rb: RecipeBowl, options: Options) -> int:
    """Answer every line, in order. A line that cannot be used is answered with its error."""
    rb.recommend((), **options)  # a fault in the command's own options ends it at once
    failed, count = False, 0
    for arrived in _arrivals(cast(BufferedIOBase, sys.stdin.buffer)):
        lines = [
            _read(n, text, options) for n, text in enumerate(arrived, count + 1) if text.strip()
        ]
        count += len(arrived)
        for _, alike in groupby(lines, key=lambda line: line.options):
            for answer in _answers(rb, list(alike)):
                failed |= not isinstance(answer, Advice)
                print(to_json(answer))
        sys.stdout.flush()
    return int(failed)


def _arrivals(stream: BufferedIOBase) -> Iterator[list[bytes]]:
    """The whole lines that are there at each moment. It waits only when there are none."""
    rest = b""
    while chunk := stream.read1(_READ):
        *lines, rest = (rest + chunk).split(b"\n")
        rest = rest[: _LONGEST_LINE + 1]
        yield lines
    yield [rest]


def _read(number: int, text: bytes, options: Options) -> _Line:
    try:
        if len(text) > _LONGEST_LINE:
            raise InputError(f"Write at most {_LONGEST_LINE:,} bytes on a line.")
        given = read_request(text)
        if isinstance(given, list):
            return _Line(number, given, options)
        if not isinstance(given, dict) or "foods" not in given:
            raise InputError('Write a list of foods, such as ["rice"], or {"foods": ["rice"]}.')
        return _Line(number, given.pop("foods"), _combined(options, given))
    except InputError as error:
        return _Line(number, None, error)


def _combined(options: Options, own: Options) -> Options:
    known = [*options, "pantry"]
    for name in own.keys() - known:
        raise InputError(f"{name!r} is not an option. Use: {', '.join(known)}.", name)
    combined = options | {name: value for name, value in own.items() if value is not None}
    for name in _ADDED:
        if (value := own.get(name)) is not None:
            combined[name] = [*options[name], *(value if isinstance(value, list) else [value])]
    return combined


def _answers(rb: RecipeBowl, lines: list[_Line]) -> list[Advice | RecipeBowlError]:
    """For lines with the same options. After a failure each is asked alone, to find the bad one."""
    if len(lines) > 1:
        with suppress(InputError):
            return list(_advice(rb, lines))
        return [answer for line in lines for answer in _answers(rb, [line])]
    try:
        return list(_advice(rb, lines))
    except InputError as error:
        error.args = (f"Line {lines[0].number}: {error}",)
        return [error]


def _advice(rb: RecipeBowl, lines: list[_Line]) -> tuple[Advice, ...]:
    if isinstance(lines[0].options, InputError):
        raise lines[0].options
    options = dict(lines[0].options)
    if (pantry := options.pop("pantry", None)) is not None:
        rb = rb.with_pantry(pantry)
    return rb.recommend_many([line.foods for line in lines], **options)
