import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from recipebowl.errors import FormatError
from recipebowl.formats import limits, read_recipes


@pytest.fixture
def server(monkeypatch):
    """A server on loopback that answers from `routes`: {path: (status, headers, body)}."""
    monkeypatch.setenv("no_proxy", "*")
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            server.cookies.append(self.headers["Cookie"])
            status, headers, body = server.routes.get(self.path, (404, {}, b""))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            if body is None:
                finished.wait(10)
            else:
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.asked, server.cookies = {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        finished.set()
        server.shutdown()


def test_a_github_style_zip_behind_a_redirect(server, zipped):
    recipe = {"title": "Tea", "ingredients": ["tea"], "directions": ["Steep."], "source": "a.org"}
    files = {
        "recipes-master/README.md": "# Recipes\n\nA collection.",
        "recipes-master/LICENSE": "MIT",
        "recipes-master/index/t/tea.md": "# tea\n\n * [Tea](../../index/t/tea.json)\n",
        "recipes-master/index/t/tea.json": recipe,
        "recipes-master/index/t/tea-2.json": recipe | {"ingredients": ["mint"]},
    }
    server.routes["/archive/master.zip"] = (302, {"Location": "/zip/master"}, b"")
    server.routes["/zip/master"] = (200, {}, zipped(files))
    url, calls = f"{server.url}/archive/master.zip", []
    found = list(read_recipes([url], lambda *call: calls.append(call)))
    assert [(item.ingredients, item.origin) for item in found] == [
        (("mint",), "a.org"),
        (("tea",), "a.org"),
    ]
    assert found[0].id != found[1].id
    assert found == list(read_recipes([url]))
    assert calls[-1][0] == calls[-1][1] > 0


def test_a_page_is_the_only_request(server):
    data = {"@type": "Recipe", "recipeIngredient": ["tea"], "image": f"{server.url}/a.jpg"}
    page = f'<!doctype html><script type="application/ld+json">{json.dumps(data)}</script>'
    server.routes["/th%C3%A9?token=secret"] = (200, {}, f'{page}<img src="/b.jpg">'.encode())
    [recipe] = read_recipes([f"{server.url}/thé?token=secret#top"])
    assert recipe.url == f"{server.url}/thé"
    assert "secret" not in repr(recipe)
    assert len(server.asked) == 1


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ((404, {}, b""), "404"),
        ((302, {"Location": "/a"}, b""), "loop"),
        ((200, {"Content-Length": str(2**40)}, b""), "limit"),
        ((200, {}, b" " * 2000), "limit"),
        ((200, {"Content-Length": "900"}, b"{"), "closed after 1 of 900"),
        ((200, {}, None), "timed out"),
    ],
)
def test_failed_downloads(server, monkeypatch, route, cause):
    monkeypatch.setattr(limits, "DOWNLOAD_SIZE", 1000)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.5 if route[2] is None else 30)
    server.routes["/a"] = route
    with pytest.raises(FormatError, match=cause):
        list(read_recipes([f"{server.url}/a"]))


def test_redirects_stay_on_http(server, write):
    local = write("a.json", {"ingredients": ["tea"]}).as_uri()
    for target in (local, server.url.replace("http", "ftp") + "/b"):
        server.routes["/a"] = (302, {"Location": target}, b"")
        with pytest.raises(FormatError, match=r"(?i)redirect"):
            list(read_recipes([f"{server.url}/a"]))
    assert server.asked == ["/a", "/a"]


def test_a_password_is_not_echoed(server):
    with pytest.raises(FormatError, match="password") as caught:
        list(read_recipes([server.url.replace("//", "//me:secret@")]))
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("content_type", "body", "line"),
    [
        ("text/csv; charset=koi8-r", "Mine\ningredients\nчай".encode("koi8-r"), "чай"),
        ("text/plain; charset=ISO-8859-1", "Tea\nIngredients\n½ thé".encode(), "½ thé"),
        ("text/markdown; charset=nonsense", b"# Tea\n## Ingredients\n- tea", "tea"),
        ("application/yaml", b"ingredients:\n- tea", "tea"),
        ("text/html", b"<h1>Tea</h1><h2>Ingredients</h2><ul><li>1 tea bag</ul>", "1 tea bag"),
        ("text/html", b'{"ingredients": ["tea"]}', "tea"),
    ],
)
def test_the_content_type_is_heeded(server, content_type, body, line):
    server.routes["/get"] = (200, {"Content-Type": content_type}, body)
    [recipe] = read_recipes([f"{server.url}/get"])
    assert recipe.ingredients == (line,)


def test_a_cookie_is_sent_after_a_redirect_and_then_forgotten(server):
    server.routes["/a"] = (302, {"Location": "/b", "Set-Cookie": "seen=1"}, b"")
    server.routes["/b"] = (200, {}, b'{"ingredients": ["tea"]}')
    list(read_recipes([f"{server.url}/a", f"{server.url}/b"]))
    assert server.cookies == [None, "seen=1", None]
