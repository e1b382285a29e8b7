import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from recipebowl import RecipeBowl

os.environ["OMP_NUM_THREADS"] = "1"  # the tests' models are too small to gain from more

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks all of torch, which takes about a second


@pytest.fixture(scope="session")
def shared_data():
    """The folder of third-party data beside the checkout. Tests that need it skip without it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("third-party data is not beside the checkout, in ../shared/data")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the real user's data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RECIPEBOWL_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def exact_floats():
    """Training makes its thread round tiny floats to zero, and hypothesis then refuses to run."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)


@pytest.fixture(scope="session")
def rb():
    """The shipped bundle and the starter cookbook."""
    return RecipeBowl()


@pytest.fixture(scope="session")
def empty():
    """The shipped model with no recipes. `empty.for_cook(recipes=...)` is cheaper than opening."""
    return RecipeBowl(recipes=[])
