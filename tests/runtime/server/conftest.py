import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from recipebowl import Recipe, RecipeBowl

RB = [sys.executable, "-c", "import sys; from recipebowl.cli import main; sys.exit(main())"]


class Client:
    """Talks to a server of the test's own, on the loopback address."""

    def __init__(self, url):
        self.url, self.port = url, urlsplit(url).port

    def send(self, path, body=b"", method="POST", headers=()):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            return response, response.read()

    def ask(self, path, body=b"", method="POST", headers=()):
        response, text = self.send(path, body, method, headers)
        return response.status, json.loads(text)


@contextmanager
def _serving(home, *options, **variables):
    command = [*RB, "serve", "--port", "0", "--json", *options]
    variables = {**os.environ, "RECIPEBOWL_HOME": str(home), **variables}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=variables) as server:
        try:
            yield Client(json.loads(server.stdout.readline())["url"])
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="session")
def rb_command():
    return RB


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`rb serve` for a user who has stored nothing."""
    with _serving(tmp_path_factory.mktemp("home")) as client:
        yield client


@pytest.fixture
def stocked_home(home):
    """A user who avoids sesame, and has rice and one recipe."""
    with RecipeBowl(cookbook=home / "cookbook.db") as rb:
        rb.household.update(avoid="sesame", pantry="rice")
        rb.cookbook.add(Recipe("Gran's rice", ("1 cup rice", "1 egg"), ("Fry.",), id="gran"))
    return home
