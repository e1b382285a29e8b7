import json

import pytest

from recipebowl import Recipe, RecipeBowl


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "cookbook.db"


@pytest.fixture
def mine(path):
    """An empty cookbook, with no starter recipes."""
    return RecipeBowl(cookbook=path, recipes=[])


@pytest.fixture
def write(tmp_path):
    """Write records as a JSON Lines file."""

    def write(name, *records):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        return file

    return write


@pytest.fixture
def soups():
    def soups(count, name="soup"):
        lines = ("2 leeks", "1 potato")
        return [Recipe(f"{name} {n}", lines, id=f"{name}:{n}") for n in range(count)]

    return soups


@pytest.fixture
def offered():
    """The ids of the recipes that are recommended because they use a food."""

    def offered(rb, food, avoid=()):
        matches = rb.recommend([food], avoid=avoid, k=1000).recipes
        return sorted(match.id for match in matches if match.uses)

    return offered
