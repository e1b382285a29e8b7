import io
import json
import zipfile

import pytest

from recipebowl.formats import read_recipes


@pytest.fixture
def write(tmp_path):
    """Write text, bytes or a JSON value to a file, and give its path."""

    def write(name, content):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))
        return path

    return write


@pytest.fixture
def read(write):
    """Everything that is read from a file with that name and content."""
    return lambda name, content: list(read_recipes([write(name, content)]))


@pytest.fixture
def zipped():
    """The bytes of a zip of {name: content}."""

    def zipped(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, _bytes(content))
        return buffer.getvalue()

    return zipped


def _bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()
