import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

COMMAND = [sys.executable, str(Path(__file__).parents[2] / "examples" / "server.py"), "--port", "0"]


@pytest.fixture(scope="module")
def post():
    """Posts to a server of the test's own, which must have chosen the loopback address."""
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = urlsplit(server.stdout.readline().split()[-1])
            assert url.hostname == "127.0.0.1"

            def post(body, path=url.path, length=None, method="POST"):
                with closing(HTTPConnection("127.0.0.1", url.port, timeout=60)) as connection:
                    body = body if isinstance(body, bytes) else json.dumps(body).encode()
                    headers = {"Content-Length": str(len(body)) if length is None else length}
                    connection.request(method, path, body, headers)
                    response = connection.getresponse()
                    return response.status, json.loads(response.read())

            yield post
        finally:
            server.terminate()


def test_concurrent_requests_get_what_python_gets(rb, post):
    request = {"foods": ["2 cups rice", "jalapeños", "tomatoe"], "avoid": ["sesame"], "k": 3}
    expected = json.loads(json.dumps(asdict(rb.recommend(**request))))
    assert expected["recipes"]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(post, [request] * 32)) == [(200, expected)] * 32


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"foods": "rice", "avoid": "peanutz"}, "peanutz"),
        ({"foods": "rice", "k": "ten"}, "`k`"),
        ({"foods": [1]}, "`foods` takes text"),
        ({"foods": "rice", "aviod": "peanuts"}, "avoid"),
        (b'{"foods": "rice", "avoid": "peanuts", "avoid": "milk"}', "twice"),
        ({}, "foods"),
        (["foods"], "JSON object"),
        (b"", "JSON"),
        (b"\xff", "JSON"),
        (b"[" * 60_000, "JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_400_and_the_cause(post, body, cause):
    status, answer = post(body)
    assert status == 400
    assert cause in answer["error"]


@pytest.mark.parametrize(
    ("length", "status"), [("65537", 413), ("9" * 5000, 413), ("-1", 411), ("", 411)], ids=range(4)
)
def test_a_body_without_a_bounded_length_is_refused_unread(post, length, status):
    assert post(b"", length=length)[0] == status


def test_another_path_gets_404(post):
    assert post({"foods": "rice"}, path="/")[0] == 404


def test_a_missing_bundle_stops_it_with_a_message(tmp_path):
    done = subprocess.run([*COMMAND, "--model", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    assert "is not a bundle" in done.stderr


def test_a_browser_is_told_what_to_post(post):
    status, answer = post(b"", method="GET")
    assert status == 404 and "foods" in answer["error"]
