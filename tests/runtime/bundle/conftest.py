import shutil

import pytest


@pytest.fixture
def folder(rb, tmp_path):
    """A copy of the shipped bundle, to damage."""
    return shutil.copytree(rb.bundle.folder, tmp_path / "bundle")
