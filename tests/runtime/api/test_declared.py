"""The public names: their types, their docstrings and their errors."""

import dataclasses
import inspect
import pickle
import re
import textwrap
import typing
from collections import Counter
from pathlib import Path

import pydantic
import pytest

import recipebowl
import recipebowl_tui
from recipebowl import Bundle, Recipe, RecipeBowl

PUBLIC = [getattr(recipebowl, name) for name in recipebowl.__all__]
RESULTS = [each for each in PUBLIC if dataclasses.is_dataclass(each) and each is not Bundle]
OWNERS = (
    *(recipebowl.RecipeBowl, recipebowl.MemoryRecipes, recipebowl.Cookbook),
    *(recipebowl.Household, recipebowl.Shopping),
)


def members(owner):
    """In the order of the source, which is the order in which the examples run."""
    found = (pair for base in owner.__mro__[:-1] for pair in vars(base).items())
    return [
        member
        for name, member in found
        if name[0] != "_"
        and (callable(member) or isinstance(member, property))
        and not (member.__doc__ or "").startswith("For the runtime")
    ]


FUNCTIONS = [getattr(member, "fget", member) for owner in OWNERS for member in members(owner)]
METHODS = [member for owner in OWNERS for member in members(owner) if callable(member)]


def named(thing):
    return thing.__qualname__


def classes_in(hint):
    if isinstance(hint, type) and hint.__module__.startswith("recipebowl"):
        yield hint
    for argument in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from classes_in(argument)


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_every_type_that_is_taken_or_given_imports_from_the_package():
    hints = (
        hint for thing in FUNCTIONS + RESULTS for hint in typing.get_type_hints(thing).values()
    )
    used = {kind for hint in hints for kind in classes_in(hint)}
    # The readers of files turn their own errors into `Skipped`.
    errors = {
        error
        for error in subclasses(recipebowl.RecipeBowlError)
        if error.__name__[0] != "_" and not error.__module__.startswith("recipebowl.formats")
    }
    assert {each.__name__ for each in used | errors} - {*recipebowl.__all__} == set()


@pytest.mark.parametrize("result", RESULTS, ids=named)
def test_a_result_is_frozen_and_has_a_schema(result):
    assert result.__dataclass_params__.frozen
    assert pydantic.TypeAdapter(result).json_schema(mode="serialization")


def test_pydantic_can_wrap_every_method():
    config = pydantic.ConfigDict(arbitrary_types_allowed=True)
    for method in METHODS:
        hints = typing.get_type_hints(method)
        assert set(inspect.signature(method).parameters) - {"self"} | {"return"} == set(hints)
        for hint in hints.values():
            if hint is not typing.Self:
                pydantic.create_model("Call", __config__=config, value=(hint, ...))


def test_results_survive_json(rb):
    for result in (
        rb.recommend("rice, eggs, zzz, no peanuts"),
        rb.check("tahini", avoid="sesame"),
        rb.parse("1 1/2 cups flour"),
        rb.harmony("beef, shrimp, egg"),
    ):
        adapter = pydantic.TypeAdapter(type(result))
        assert adapter.validate_json(adapter.dump_json(result)) == result


@pytest.mark.parametrize("method", METHODS, ids=named)
def test_a_docstring_has_the_arguments_the_result_and_an_example(method):
    text, signature = inspect.getdoc(method), inspect.signature(method)
    described = re.findall(r"(?m)^    ([\w, ]+):", text.partition("Args:")[2])
    assert set(signature.parameters) - {"self"} <= set(", ".join(described).split(", "))
    assert ("Returns:" in text) == (signature.return_annotation is not None)
    assert "Example:" in text


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {**vars(recipebowl), "rb": RecipeBowl(cookbook="cookbook.db")}
    for documented in (*METHODS, RecipeBowl):
        example = textwrap.dedent(inspect.getdoc(documented).partition("Example:")[2])
        exec(compile(example, named(documented), "exec"), names)


@pytest.mark.parametrize(
    ("call", "kind", "fields"),
    [
        (lambda rb: rb.recommend("rice", k=0), "InputError", {"argument": "k"}),
        (lambda rb: rb.cookable(max_minutes=-1), "InputError", {"argument": "max_minutes"}),
        (lambda rb: rb.predict("chiken"), "UnknownNameError", {"text": "chiken"}),
        (lambda rb: rb.cookable(course="desert"), "UnknownNameError", {"text": "desert"}),
        (lambda rb: rb.check("rice", diet="vegn"), "RestrictionError", {"text": "vegn"}),
        (lambda rb: rb.recipe("none"), "RecipeNotFoundError", {"id": "none"}),
        (lambda rb: RecipeBowl("/no/bundle"), "BundleError", {"path": Path("/no/bundle")}),
        (lambda rb: RecipeBowl(cookbook=__file__), "CookbookError", {"path": Path(__file__)}),
        (lambda rb: rb.adapt(Recipe("", ("zzz",)), avoid="milk"), "AdaptError", {}),
    ],
)
def test_an_error_carries_its_facts_across_processes(rb, call, kind, fields):
    with pytest.raises(getattr(recipebowl, kind)) as caught:
        call(rb)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (
        caught.type,
        str(caught.value),
        vars(caught.value),
    )
    assert fields.items() <= vars(copy).items()


def test_every_listed_choice_is_accepted_under_its_own_name(rb):
    assert [rb.restrictions(avoid=name).labels[0] for name in rb.allergens] == list(rb.allergens)
    assert [rb.restrictions(diet=name).labels[0] for name in rb.diets] == list(rb.diets)
    assert [rb.recommend("egg", course=name).course for name in rb.courses] == list(rb.courses)


def test_a_class_name_has_one_meaning():
    folders = (Path(package.__file__).parent for package in (recipebowl, recipebowl_tui))
    sources = (path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []
