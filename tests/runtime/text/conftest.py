from pathlib import Path

import pytest

import recipebowl_artifacts
from recipebowl.text.tagger import Tagger


@pytest.fixture(scope="session")
def tagger():
    return Tagger.load(Path(recipebowl_artifacts.__file__).parent / "taggers" / "en.tagger")
