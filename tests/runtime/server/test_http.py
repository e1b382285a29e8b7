import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from recipebowl import Recipe, to_json
from recipebowl.cli import main

PAD_THAI = "starter:shrimp-pad-thai"
TOKEN = "a-token-for-these-tests"
REQUESTS = {
    "recommend": {"foods": "rice, eggs", "max_minutes": 30, "nutrients": {"kcal": [None, 700]}},
    "use_up": {"foods": ["spinach", "feta"]},
    "cookable": {"foods": ["pasta", "garlic"], "diet": "vegan"},
    "what_to_buy": {"n": 1, "foods": "rice"},
    "plan": {"days": 2, "start": "in 3 days"},
    "lines": {"recipe": PAD_THAI, "foods": "eggs"},
    "shopping_list": {"recipes": {PAD_THAI: 2}},
    "search": {"text": "pancakes", "limit": 3},
    "similar": {"recipe": PAD_THAI, "k": 2},
    "recipe": {"recipe_id": PAD_THAI},
    "recipe_named": {"text": "shrimp pad thai"},
    "check": {"recipe": ["2 tbsp pesto"], "avoid": "tree nuts"},
    "restrictions": {"diet": ["halal"]},
    "substitutes": {"food": "butter", "avoid": ["milk"]},
    "instead_of": {"food": "yeast"},
    "adapt": {"recipe": PAD_THAI, "replace": {"shrimp": "tofu"}},
    "scale": {"recipe": PAD_THAI, "factor": "1 1/2", "units": "metric"},
    "method": {"recipe": PAD_THAI},
    "nutrition": {"recipe": PAD_THAI},
    "grams": {"line": "2 cups flour"},
    "explain": {"foods": "nori, tuna", "suggestion": "sushi rice"},
    "harmony": {"foods": "beef, egg"},
    "associations": {"food": "onion"},
    "resolve": {"line": "2 aubergines"},
    "parse": {"line": "1 1/2 cups flour"},
    "tag": {"text": "Fry the onion."},
}


def plain(result):
    return json.loads(to_json(result))


def test_every_call_answers_as_python_does(rb, server):
    paths = server.ask("/openapi.json", method="GET")[1]["paths"]
    assert {path[1:] for path in paths if "post" in paths[path]} == set(REQUESTS)
    for name, request in REQUESTS.items():
        assert server.ask(f"/{name}", request) == (200, plain(getattr(rb, name)(**request)))
    for path in (path for path in paths if "get" in paths[path]):
        assert server.ask(path, method="GET") == (200, plain(getattr(rb, path[1:])))


def test_a_recipe_can_come_in_the_request(rb, server):
    recipe = Recipe("Toast", ("2 slices bread", "1 tbsp tahini"), servings=1)
    status, answer = server.ask("/check", {"recipe": asdict(recipe), "avoid": "sesame"})
    assert (status, answer["verdict"]) == (200, "contains")
    assert server.ask("/nutrition", {"recipe": asdict(recipe)})[1] == plain(rb.nutrition(recipe))


def test_concurrent_requests_keep_their_own_allergies_and_pantries(rb, server):
    cooks = [{"avoid": ["sesame"]}, {"pantry": ["soy sauce", "peas"]}, {"diet": "vegan"}, {}]
    expected = [(200, plain(rb.for_cook(**cook).recommend("rice, carrots"))) for cook in cooks]
    assert len(set(map(json.dumps, expected))) == len(cooks)
    requests = [{"foods": "rice, carrots", **cook} for cook in cooks] * 8
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda each: server.ask("/recommend", each), requests)) == expected * 8


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/recommend", {"foods": "rice", "avoid": "peanutz"}, "peanutz"),
        ("/recommend", {"foods": "rice", "pantry": ["peanutz"]}, "peanutz"),
        ("/recommend", {"foods": "rice", "k": "ten"}, "`k`"),
        ("/recommend", {"foods": [1]}, "`foods`"),
        ("/recommend", {"foods": ["rice"] * 501}, "at most 500"),
        ("/recommend", {"foods": "rice", "aviod": "peanuts"}, "'aviod' is not a field"),
        ("/recommend", b'{"foods": "rice", "avoid": "peanuts", "avoid": "milk"}', "twice"),
        ("/recommend", {}, "`foods`"),
        ("/recommend", ["foods"], "JSON object"),
        ("/recommend", b"\xff", "JSON"),
        ("/recommend", b"[" * 60_000, "JSON"),
        ("/recommend?avoid=peanuts", {"foods": "rice"}, "none in the URL"),
        ("/search", {"text": "rice", "avoid": "peanuts"}, "'avoid' is not a field of search"),
        ("/search", {"text": "rice", "limit": 10_001}, "`limit`"),
        ("/check", {"recipe": {"ingredents": ["peanuts"]}, "avoid": "peanuts"}, "ingredents"),
        ("/check", {"recipe": ["2 tbsp pesto"]}, "nothing to check for"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_400_and_the_cause(server, path, body, cause):
    status, answer = server.ask(path, body)
    assert status == 400
    assert cause in answer["error"]


def test_an_error_has_its_kind_and_fields(server):
    answer = server.ask("/check", {"recipe": "rice", "avoid": "peanutz"})[1]
    assert (answer["kind"], answer["did_you_mean"][0]) == ("RestrictionError", "peanuts")


def test_a_path_is_only_text(server, tmp_path):
    (tmp_path / "soup.txt").write_text("Soup\nIngredients\n1 onion\n")
    assert server.ask("/nutrition", {"recipe": str(tmp_path / "soup.txt")})[0] == 404


def test_a_large_body_is_refused_unread(server):
    assert server.ask("/recommend", headers={"Content-Length": str(1 << 30)})[0] == 413


@pytest.mark.parametrize(("path", "status"), [("/", 404), ("/recommend", 405), ("/close", 404)])
def test_a_browser_is_told_what_to_post(server, path, status):
    found, answer = server.ask(path, method="GET")
    assert found == status and "foods" in answer["error"]


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:8000", 200),
        ("Host", "[::1]:8000", 200),
        ("Host", "recipes.example", 403),
        ("Host", "localhost.example", 403),
        ("Host", "192.0.2.1", 403),
        ("Origin", "https://recipes.example", 403),
        ("Origin", "http://localhost:5173", 403),
        ("Origin", "null", 403),
    ],
)
def test_only_this_machines_own_programs_are_answered(server, header, value, status):
    assert server.url.startswith("http://127.0.0.1:")
    response, _ = server.send("/recommend", {"foods": "rice"}, headers={header: value})
    assert (response.status, response.getheader("Access-Control-Allow-Origin")) == (status, None)


def test_two_workers_with_a_token_an_origin_a_name_and_no_cookbook(serving, stocked_home):
    site = {"Origin": "http://localhost:5173", "Host": "kitchen.example"}
    options = ("--allow-origin", site["Origin"], "--allow-host", site["Host"], "--no-cookbook")
    with serving(stocked_home, *options, "--workers", "2", RECIPEBOWL_TOKEN=TOKEN) as server:
        asking = {**site, "Access-Control-Request-Method": "POST"}
        assert server.send("/search", method="OPTIONS", headers=asking)[0].status == 200
        for wrong in ({}, {"Authorization": "Bearer another"}):
            assert server.ask("/restrictions", headers=wrong)[0] == 401
            assert server.ask("/openapi.json", method="GET", headers=wrong)[0] == 401
        right = {**site, "Authorization": f"Bearer {TOKEN}"}
        response, text = server.send("/restrictions", headers=right)
        assert response.getheader("Access-Control-Allow-Origin") == site["Origin"]
        assert json.loads(text)["labels"] == []
        assert server.ask("/recipe", {"recipe_id": "gran"}, headers=right)[0] == 404


def test_the_household_applies_and_a_request_changes_nothing(serving, stocked_home):
    def missing(**fields):
        found = server.ask("/recommend", {"foods": "rice", "k": 50, **fields})[1]
        assert "sesame" in found["restrictions"]
        return next(each["missing"] for each in found["recipes"] if each["id"] == "gran")

    stored = (stocked_home / "cookbook.db").read_bytes()
    with serving(stocked_home) as server:
        assert [missing(), missing(pantry="eggs", avoid="fish"), missing()] == [
            ["egg"],
            [],
            ["egg"],
        ]
    assert (stocked_home / "cookbook.db").read_bytes() == stored


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--allow-origin", "*"], "no origin"),
        (["--port", "0", "--model", "nowhere"], "bundle"),
        (["--port", "70000"], "--port"),
        (["--workers", "0"], "--workers"),
        (["--mcp", "--port", "1"], "opens no port"),
    ],
)
def test_it_does_not_start_on_bad_options(options, cause, capsys, monkeypatch):
    monkeypatch.delenv("RECIPEBOWL_TOKEN", raising=False)
    assert main(["serve", *options]) == 1
    assert cause in capsys.readouterr().err


def test_a_port_in_use_is_named(server, capsys):
    assert main(["serve", "--port", str(server.port)]) == 1
    assert f"port {server.port}" in capsys.readouterr().err
