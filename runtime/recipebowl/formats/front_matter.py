"""YAML, as the block at the top of a Markdown or Cooklang file and by itself."""

import re
from typing import Any

from recipebowl.errors import FormatError, MissingExtraError
from recipebowl.formats import fields, limits

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)


def split(text: str) -> tuple[dict[str, Any], str]:
    """The block's fields, and the text after it."""
    block = _BLOCK.match(text)
    if not block:
        return {}, text
    data = next(iter(load_yaml(fields.text(block[1]), "The front matter")), None)
    return data if isinstance(data, dict) else {}, text[block.end() :]


def load_yaml(text: str, what: str) -> list[Any]:
    """The documents in a text. `what` names it in errors."""
    try:
        import yaml
    except ImportError as error:
        raise MissingExtraError("Reading YAML", "import") from error
    source = text.expandtabs(4)
    try:
        depth = 0
        for event in yaml.parse(source, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > limits.YAML_DEPTH:
                raise FormatError(f"{what} has aliases or deep nesting. Write it out.")
        # BaseLoader keeps every value as text: the tag "no" does not turn into False.
        return list(yaml.load_all(source, yaml.BaseLoader))
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise FormatError(
            f"{what} is not valid YAML ({cause}). Put that value in quotes."
        ) from None
