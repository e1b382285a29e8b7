"""The page in examples/js, in Chromium, beside `recommend`."""

import random
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from recipebowl import RestrictionError

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SUGGEST_EACH = """async (requests) => {
  const read = async (name) => (await fetch(document.forms[0].dataset.bundle + name)).bytes();
  const bundle = await (await import("./bundle.js")).openBundle(read);
  const suggest = await (await import("./suggest.js")).openSuggester(bundle);
  const answers = [];
  for (const request of requests) {
    const names = (advice) => advice.ingredients.map(({ name }) => name);
    answers.push(await suggest(request).then(names, () => "refused"));
  }
  return answers;
}"""

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
    pytest.mark.skipif(
        not (ROOT / "examples/js/node_modules").is_dir(), reason="run `npm install` in examples/js"
    ),
]


@pytest.fixture
def page():
    """The page, from a server of the test's own that only hands out files."""
    files = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT))
    threading.Thread(target=files.serve_forever, daemon=True).start()
    site, asked = f"http://127.0.0.1:{files.server_port}/", []
    with files, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{site}examples/js/")
        expect(page.locator("#notes")).to_have_text("Name a food or two.", timeout=60_000)
        yield page
        files.shutdown()
    assert all(url.startswith(site) for url in asked)


def names(advice):
    return [item.name for item in advice.ingredients]


def test_a_cook_types_and_gets_what_python_gives(rb, page):
    shown, typed = page.get_by_role("listitem"), "Eggs, jalapeños, spring onions"
    page.get_by_label("In the bowl").press_sequentially(typed)
    expect(shown).to_have_text(names(rb.recommend(typed)))

    page.get_by_label("Cuisine").fill("Mexican")
    page.get_by_label("Allergies").fill("dairy, vegetarian")
    expect(shown).to_have_text(names(rb.recommend(typed, "mexican", "dairy", "vegetarian")))

    page.get_by_label("In the bowl").fill("eggs, <b>zork</b>")
    expect(page.locator("#notes")).to_contain_text('"<b>zork</b>" is not known')

    for field, text in (("Allergies", "peanutz"), ("In the bowl", "rice without nuts")):
        page.get_by_label(field).fill(text)
        expect(page.get_by_role("alert")).to_contain_text(text)
        expect(shown).to_have_count(0)


def test_random_bowls_and_filters_get_what_python_gives(rb, page):
    draw = random.Random(0)
    common = sorted(rb.foods, key=lambda food: -food.popularity)[:800]
    spellings = [name for food in common for name in (food.name, *food.aliases[:2])]
    requests = [
        {
            "foods": draw.sample(spellings, draw.randint(1, 5)),
            "tags": draw.sample(rb.tags, draw.randint(0, 2)),
            "avoid": draw.sample(draw.choice([rb.allergens, spellings]), draw.randint(0, 2)),
            "diet": draw.sample(rb.diets, draw.randint(0, 2)),
            "novelty": draw.choice([0, 0.5, 0.8]),
        }
        for _ in range(300)
    ]

    def in_python(request):
        try:
            return names(rb.recommend(**request))
        except RestrictionError:
            return "refused"

    found = zip(requests, page.evaluate(SUGGEST_EACH, requests), strict=True)
    assert [request for request, answer in found if answer != in_python(request)] == []
