"""The YAML block at the top of a Markdown or Cooklang file."""

import re
from typing import Any

from recipebowl.errors import FormatError, MissingExtraError
from recipebowl.formats import fields, limits

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)


def split(text: str) -> tuple[dict[str, Any], str]:
    """The block's fields, their names reduced by `fields.key`, and the text after it."""
    block = _BLOCK.match(text)
    if not block:
        return {}, text
    try:
        import yaml
    except ImportError as error:
        raise MissingExtraError("Reading front matter", "import") from error
    source = fields.text(block[1]).expandtabs(4)
    try:
        depth = 0
        for event in yaml.parse(source, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > limits.YAML_DEPTH:
                raise FormatError("The front matter has aliases or deep nesting. Write it out.")
        # BaseLoader keeps every value as text: the tag "no" does not turn into False.
        data = yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise FormatError(
            f"The front matter is not valid YAML ({cause}). Put that value in quotes."
        ) from None
    return fields.by_key(data) if isinstance(data, dict) else {}, text[block.end() :]
