"""The calls that are served. Their fields and descriptions are read from `RecipeBowl` itself."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Self, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from recipebowl import InputError, RecipeBowl, to_json
from recipebowl.json_form import read_request

MAX_REQUEST_BYTES = 1 << 20
MAX_COUNT = 10_000

# None of these stores anything, or takes a path or a URL.
_WITH_PANTRY = ("recommend", "use_up", "cookable", "what_to_buy", "plan", "lines", "shopping_list")
_OTHERS = (
    *("search", "similar", "recipe", "recipe_named"),
    *("check", "restrictions", "substitutes", "instead_of", "adapt"),
    *("scale", "method", "nutrition", "grams"),
    *("explain", "harmony", "associations"),
    *("resolve", "parse", "tag"),
    *("foods", "tags", "allergens", "diets", "courses"),
)
_COUNTS = ("k", "limit")
_PANTRY = "The foods at hand, in place of the household's. Nothing is stored."
_STRICT = ConfigDict(extra="forbid", strict=True)


@dataclass(frozen=True)
class Call:
    """One public call, or one list, of `RecipeBowl`."""

    name: str
    summary: str
    description: str
    request: type[BaseModel]
    result: Any
    """The type of its answer."""
    is_list: bool

    @classmethod
    def named(cls, name: str) -> Self:
        """The call with this name in Python."""
        member = getattr(RecipeBowl, name)
        function = getattr(member, "fget", member)
        text, hints = inspect.getdoc(function) or "", get_type_hints(function)
        prose, told = text.partition("\n\nArgs:")[0], _argument_descriptions(text)
        fields: dict[str, Any] = {}
        for each in list(inspect.signature(function).parameters.values())[1:]:
            kind = _as_json(hints[each.name])
            if each.name in _COUNTS:
                kind = Annotated[kind, Field(le=MAX_COUNT)]
            default = ... if each.default is each.empty else each.default
            fields[each.name] = kind, Field(default, description=told[each.name])
        if name in _WITH_PANTRY:
            fields["pantry"] = str | list[str] | None, Field(None, description=_PANTRY)
        title = f"{name.title().replace('_', '')}Request"
        return cls(
            name,
            prose.splitlines()[0],
            " ".join(f"{prose} {_section(text, 'Returns')}".split()),
            create_model(title, __config__=_STRICT, **fields),
            hints["return"],
            isinstance(member, property),
        )

    def answer(self, rb: RecipeBowl, body: bytes) -> str:
        """The JSON answer to a JSON request."""
        arguments = self._arguments(body)
        if (pantry := arguments.pop("pantry", None)) is not None:
            rb = rb.with_pantry(pantry)
        member = getattr(rb, self.name)
        result = member if self.is_list else member(**arguments)
        if self.name == "check" and not result.restrictions:  # or a lost field would clear anything
            raise InputError("There is nothing to check for. Send `avoid` or `diet`.", "avoid")
        return to_json(result)

    def _arguments(self, body: bytes) -> dict[str, Any]:
        if len(body) > MAX_REQUEST_BYTES:
            raise too_large()
        if not isinstance(read_request(body), dict):
            raise InputError(f"Send a JSON object. {self._offer()}")
        try:
            request = self.request.model_validate_json(body)
        except ValidationError as error:
            raise self._refusal(error) from None
        return {name: getattr(request, name) for name in request.model_fields_set}

    def _refusal(self, error: ValidationError) -> InputError:
        """Of the faults under each type that a field may have, the deepest is the real one."""
        fault = max(
            error.errors(), key=lambda each: (each["type"] == "extra_forbidden", len(each["loc"]))
        )
        if not fault["loc"]:
            return InputError(fault["msg"])
        field, last = str(fault["loc"][0]), fault["loc"][-1]
        if fault["type"] == "extra_forbidden":
            return InputError(f"{last!r} is not a field of {self.name}. {self._offer()}", field)
        if fault["type"] == "unexpected_keyword_argument":
            return InputError(f"{last!r} is not a field of a recipe.", field)
        meaning = self.request.model_fields[field].description
        return InputError(f"`{field}`: {fault['msg']}. It takes: {meaning}", field)

    def _offer(self) -> str:
        return f"Its fields are: {', '.join(self.request.model_fields) or 'none'}."


def too_large() -> InputError:
    """The error for a request past the limit."""
    return InputError(f"Send a request of at most {MAX_REQUEST_BYTES:,} bytes.")


def _section(docstring: str, heading: str) -> str:
    found = re.search(rf"(?m)^{heading}:\n((?: .*\n)+)", docstring)
    return found[1] if found else ""


def _argument_descriptions(docstring: str) -> dict[str, str]:
    """From lines such as "avoid, diet: What is kept off the table", which may run on."""
    described = re.findall(r"(?m)^ {4}([\w, ]+): (.*(?:\n {8}.*)*)", _section(docstring, "Args"))
    return {
        name: " ".join(text.replace("(None, ", "(null, ").split())
        for names, text in described
        for name in names.split(", ")
    }


def _as_json(hint: Any) -> Any:
    """A Python argument's type, narrowed to what JSON can hold."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):  # each call that takes these also takes them as text
        return reduce(or_, (_as_json(part) for part in parts if part not in (Fraction, date)))
    if origin is Mapping:
        return dict[str, _as_json(parts[1])]  # type: ignore[misc]
    if origin in (Iterable, Sequence):
        return list[_as_json(parts[0])]  # type: ignore[misc]
    if origin is tuple:
        return tuple[*map(_as_json, parts)]  # type: ignore[misc]
    return hint


CALLS = {name: Call.named(name) for name in (*_WITH_PANTRY, *_OTHERS)}
