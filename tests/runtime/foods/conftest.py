import pytest

from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable


@pytest.fixture(scope="session")
def table():
    return FoodTable.builtin("en")


@pytest.fixture(scope="session")
def reader(table):
    """A reader over the table as a bundle stores it."""
    return FoodReader(FoodTable.unpack(table.pack()))
