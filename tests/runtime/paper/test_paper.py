import re
from datetime import date
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipebowl import InputError, Meal, Plan, Recipe, RecipeBowl
from recipebowl.cli import main

MONDAY = date(2027, 1, 4)
SATAY = Recipe(
    "Satay, 사테; quick",
    ("Sauce:", "100 g peanut butter", "2 eggs"),
    ("Sauce:", "Stir in 50 g of the peanut butter.", "Eggs:", "Boil the eggs, 달걀. " * 9),
    id="satay",
    servings=2,
    url="https://example.org/satay?a=1&b=2",
)
ELEMENTS = "html head meta title style body article section div footer h1 h2 h3 p b small span a"
ELEMENTS += " ul ol li label input"
ATTRIBUTES = "lang charset name content http-equiv class id href rel start type checked"


class Page(HTMLParser):
    def __init__(self, document):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(document.text)
        self.text = "".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        if self.tags[-1:] != ["style"]:
            self.texts.append(text)


def events(document):
    icalendar = pytest.importorskip("icalendar")
    calendar = icalendar.Calendar.from_ical(document.text.encode())
    assert not any(part.errors for part in calendar.walk())
    return calendar.walk("VEVENT")


@pytest.fixture(scope="module")
def model():
    with RecipeBowl(recipes=[SATAY], today=MONDAY) as rb:
        yield rb


@pytest.fixture
def cook(model):
    cook = model.for_cook(avoid="peanuts", pantry="eggs")
    cook.week.pin("today", "satay")
    cook.week.leftovers("tomorrow")
    cook.week.shop()
    return cook


def test_a_recipe_has_its_text_its_link_and_the_verdict(model):
    page = Page(model.recipe_page(model.scale("satay", 2), avoid="peanuts"))
    assert "(!) 200 g peanut butter" in page.text
    assert "Not for your table" in page.text
    assert "times and tin sizes are not" in page.text
    assert [value for key, value in page.attributes if key == "start"] == ["1", "2"]
    assert ("href", SATAY.url) in page.attributes
    assert "Still read the labels" in Page(model.recipe_page("satay", avoid="fish")).text
    assert "Still read the labels" not in Page(model.recipe_page("satay")).text


def test_the_plan_warns_and_has_its_recipes_at_scale_only_if_asked(cook):
    plain, full = Page(cook.plan_page()), Page(cook.plan_page(recipes=True))
    assert "Dinners, 4 to 5 January" in plain.text
    assert "contains peanut" in plain.text
    assert "article" not in plain.tags
    assert full.tags.count("article") == 1
    assert "200 g peanut butter" in full.text


def test_the_list_has_ticks_warnings_and_what_to_check(cook):
    cook.shopping.add_item("bin bags")
    cook.shopping.tick("bin bags")
    page = Page(cook.shopping_page())
    for text in ("200 g peanut butter", "Not for your table", "have enough", "4 eggs", "bin bags"):
        assert text in page.text
    assert page.attributes.count(("checked", "")) == 1


def test_the_calendar_reads_back_and_a_day_keeps_its_uid(cook):
    first, second = events(cook.plan_calendar())
    assert (first["DTSTART"].dt, first["DTEND"].dt) == (MONDAY, date(2027, 1, 5))
    assert first["SUMMARY"] == f"(!) {SATAY.title}"
    assert "contains peanut" in first["DESCRIPTION"]
    assert SATAY.steps[-1].strip() in first["DESCRIPTION"]
    assert first["UID"] != second["UID"]
    cook.week.remove("tomorrow")
    assert [event["UID"] for event in events(cook.plan_calendar())] == [first["UID"]]


def test_no_plan_is_an_error(model):
    with pytest.raises(InputError, match="no plan"):
        model.plan_page()


PIECES = [
    *("<script>alert(1)</script>", "</title>", "</style>", '"><img src=x onerror=y>', "<!--"),
    *("&lt;", "javascript:alert(1)", " JaVa\tScript:x", "data:text/html,x", "https://a.org/", ":"),
    *("\x00", "\x1b[31m", "\r\nEND:VEVENT\r\n", "\u202e", "\u2028", "\\", ";", ",", "🍋" * 20),
]
NASTY = st.lists(st.sampled_from(PIECES), max_size=3).map(lambda parts: "".join(parts) + "egg")


def written(model, text, url):
    """A cook with `text` in every field that reaches a page, and a plan."""
    recipe = Recipe(text, (text,), (text,), id="x", url=url, origin=text, notes=text, makes=text)
    cook = model.for_cook(avoid="eggs", recipes=[recipe])
    cook.shopping.add("x")
    cook.shopping.add_item(text)
    cook.taste.set_note("x", text)
    return cook, Plan((Meal(MONDAY, "x", text, text, warning=text),), (text,), notes=(text,))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(NASTY, NASTY)
def test_text_stays_text_on_a_page(model, text, url):
    cook, plan = written(model, text, url)
    for document in cook.recipe_page("x"), cook.plan_page(plan, recipes=True), cook.shopping_page():
        page = Page(document)
        assert set(page.tags) <= set(ELEMENTS.split())
        assert {key for key, _ in page.attributes} <= set(ATTRIBUTES.split())
        links = [value for key, value in page.attributes if key == "href"]
        assert all(link.startswith(("https://", "#day-")) for link in links)
        assert document.text.replace("\n", "").isprintable()
        assert re.fullmatch(r"[\w-]+\.html", document.name)
    if text.isprintable():
        assert text in Page(cook.plan_page(plan)).text


@settings(max_examples=40, deadline=None, derandomize=True)
@given(NASTY, NASTY)
def test_text_stays_text_in_a_calendar(model, text, url):
    cook, plan = written(model, text, url)
    document = cook.plan_calendar(plan)
    lines = document.text.split("\r\n")
    assert all(line.isprintable() and len(line.encode()) <= 75 for line in lines)
    assert lines.count("END:VEVENT") == 1
    (event,) = events(document)
    assert event.get("URL", "https://").startswith("https://")
    assert not re.search(r"<\S", event["DESCRIPTION"])
    if text.isprintable() and "<" not in text:
        assert event["SUMMARY"] == f"(!) {text}"


def test_saving_never_overwrites_unasked(model, tmp_path):
    page = model.recipe_page("satay")
    assert page.save(tmp_path) == tmp_path / "satay-사테-quick.html"
    (mine := tmp_path / "mine.html").write_text("mine")
    for path, said in (("mine", "exists"), ("a.pdf", "End its name"), ("no/a", "Cannot write")):
        with pytest.raises(InputError, match=said):
            page.save(tmp_path / path)
    assert mine.read_text() == "mine"
    assert page.save(mine, overwrite=True).read_text(encoding="utf-8") == page.text


@pytest.mark.usefixtures("home")
def test_the_commands_save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, name, text in (
        ("show starter:shrimp-pad-thai", "a.html", "200 g raw peeled shrimp"),
        ("scale starter:shrimp-pad-thai 2 --overwrite", "a.html", "400 g raw peeled shrimp"),
        ("plan 2 --with-recipes", "plan.html", "Ingredients"),
        ("plan shop", "plan.ics", "BEGIN:VEVENT"),
        ("shop", "list.html", "checkbox"),
    ):
        assert main([*command.split(), "--save", name]) == 0
        assert text in (tmp_path / name).read_text(encoding="utf-8")
    assert main(["shop", "--save", "a.html"]) == 1
