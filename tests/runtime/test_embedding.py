"""The runtime as a guest in someone else's process."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

from recipebowl import Recipe, RecipeBowl
from recipebowl.errors import InputError

BOWLS = [["rice", "eggs"], ["2 lemons", "butter"], ["tofu", "ginger", "soy sauce"], ["tomatoe"]]
TOAST = Recipe("Toast", ("2 slices bread", "1 tbsp butter"), ("Toast the bread.",), id="row-1")
SATAY = Recipe("Satay", ("1 lb chicken", "1/2 cup peanut butter", "1 slice bread"), id="row-2")

PRELUDE = """
import gc, os, signal, sys, threading, time

def use(rb):
    advice = rb.recommend(["2 cups rice", "eggs", "tomatoe"], "dinner", "peanuts", "vegetarian")
    recipe = rb.recipe(advice.recipes[0].id)
    return (
        advice,
        rb.predict(["tuna", "nori"]).tobytes(),
        rb.check(recipe, avoid="milk"),
        rb.parse("2 1/2 cups stock"),
        rb.harmony(["beef", "shrimp", "egg"]),
        rb.substitutes("buttermilk", context=["flour", "eggs"]),
        rb.similar(recipe),
        rb.cookable(foods=["rice", "eggs"]),
        rb.shopping_list([recipe]),
        rb.tag(" ".join(recipe.steps) * 5),
    )
"""


def run(script, folder, **environment):
    """Run a script in a new interpreter, with `folder` as its home and working folder."""
    folders = ("HOME", "USERPROFILE", "TMPDIR", "XDG_DATA_HOME", "XDG_CACHE_HOME")
    ours = ("ORT_DISABLE_TELEMETRY", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    done = subprocess.run(
        [sys.executable, "-B", "-c", PRELUDE + dedent(script)],
        env=inherited | dict.fromkeys(folders, str(folder)) | environment,
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    """What a process that imports and uses the runtime leaves behind."""
    folder, report = tmp_path_factory.mktemp("user"), tmp_path_factory.mktemp("report")
    script = """
        events = []
        sys.addaudithook(lambda event, args: events.append((event, args)))
        from recipebowl import Recipe, RecipeBowl

        rb = RecipeBowl(threads=2)
        use(rb)
        RecipeBowl(recipes=[Recipe("Toast", ("bread",))]).recommend("bread")
        seen = list(events)

        time.sleep(0.7)
        before = time.process_time()
        time.sleep(0.5)
        idle = time.process_time() - before

        def touches_home(args):
            return any(os.environ["HOME"] in str(arg) for arg in args[:1])

        ours = ("socket.", "subprocess.", "sqlite3.", "os.mkdir", "os.system")
        files = [f"/proc/self/fd/{fd}" for fd in range(3, 256)]
        found = {
            "modules": {name.partition(".")[0] for name in sys.modules},
            "events": {event for event, _ in seen if event.startswith(ours)},
            "opened": [args[0] for event, args in seen if event == "open" and touches_home(args)],
            "sockets": [f for f in files if os.path.islink(f) and "socket" in os.readlink(f)],
            "idle": idle,
        }
        import pickle
        with open(os.environ["REPORT"], "wb") as file:
            pickle.dump(found, file)
    """
    printed = run(script, folder, REPORT=str(report / "found"), RECIPEBOWL_HOME=str(folder / "rb"))
    found = pickle.loads((report / "found").read_bytes())
    return found | {"printed": printed, "left": list(folder.iterdir())}


def test_it_prints_nothing(guest):
    assert guest["printed"] == ""


def test_it_loads_no_heavy_package(guest):
    heavy = {"torch", "onnx", "textual", "scipy", "sklearn", "matplotlib"}
    siblings = {"recipebowl_trainer", "recipebowl_export", "recipebowl_tui"}
    assert "onnxruntime" in guest["modules"]
    assert guest["modules"] & (heavy | siblings) == set()


def test_a_first_answer_loads_only_what_it_needs(tmp_path):
    script = """
        from recipebowl.cli import main
        assert "onnxruntime" not in sys.modules and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
        assert main(["suggest", "rice", "eggs"]) == main(["check", "rice", "--avoid", "soy"]) == 0
        print(*sys.modules)
    """
    loaded = run(script, tmp_path, RECIPEBOWL_HOME=str(tmp_path)).split()
    late = ("formats.reading", "rewriting", "nutrition.estimate", "household.plan.planner")
    assert "recipebowl.ranking.recommender" in loaded
    assert [name for name in late if f"recipebowl.{name}" in loaded] == []


def test_it_touches_no_user_folder(guest):
    assert (guest["opened"], guest["left"]) == ([], [])


def test_it_opens_no_socket_process_or_database(guest):
    assert (guest["events"], guest["sockets"]) == (set(), [])


def test_it_uses_no_cpu_when_idle(guest):
    assert guest["idle"] < 0.02  # a spinning thread would use most of the half second


def test_every_process_gives_the_same_results(tmp_path):
    script = """
        from recipebowl import RecipeBowl
        print(use(RecipeBowl()))
    """
    assert run(script, tmp_path, PYTHONHASHSEED="1") == run(script, tmp_path, PYTHONHASHSEED="2")


@pytest.mark.parametrize("threads", [1, 2])
def test_many_threads_get_the_same_results_from_a_new_instance(threads):
    def ask(rb, number):
        bowl = BOWLS[number % len(BOWLS)]
        advice = rb.recommend(bowl, avoid=[None, "milk", "gluten"][number % 3])
        return advice, [rb.recipe(match.id) for match in advice.recipes], rb.parse(bowl[0])

    alone, shared = RecipeBowl(threads=threads), RecipeBowl(threads=threads)
    expected = [ask(alone, number) for number in range(12)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(12) as pool:
            found = list(pool.map(lambda number: ask(shared, number), range(120)))
    finally:
        sys.setswitchinterval(interval)
    assert found == expected * 10


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.parametrize("threads", [1, 2])
def test_it_survives_fork(tmp_path, threads):
    script = f"""
        import warnings
        from recipebowl import RecipeBowl

        warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, about threads
        rb = RecipeBowl(threads={threads})
        expected = use(rb)

        def fork(child):
            pid = os.fork()
            if not pid:
                signal.alarm(40)  # a child that hangs is killed, and its status says so
                sys.exit(child())
            return os.waitpid(pid, 0)[1]

        def uses():
            return int(use(rb) != expected)

        def frees():
            del globals()["rb"]
            gc.collect()

        def uses_and_forks():
            return uses() or fork(uses)

        print([fork(child) for child in (uses, frees, lambda: 0, uses_and_forks)], flush=True)

        def busy():
            while not stop.is_set():
                rb.predict(["tuna", "nori"])

        stop = threading.Event()
        threading.Thread(target=busy, daemon=True).start()
        statuses = [fork(uses) for _ in range(3)]
        stop.set()
        threading.enumerate()[-1].join()
        print(statuses, uses())
    """
    assert run(script, tmp_path).splitlines() == ["[0, 0, 0, 0]", "[0, 0, 0] 0"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_forked_workers_share_a_cookbook(tmp_path):
    script = """
        import multiprocessing, warnings
        from recipebowl import Recipe, RecipeBowl

        def add(title):
            signal.alarm(40)
            rb.cookbook.add([Recipe(title, ("1 rambutan",))])

        warnings.simplefilter("ignore", DeprecationWarning)
        rb = RecipeBowl(cookbook="cookbook.db")
        add("A")
        use(rb)
        fork = multiprocessing.get_context("fork")
        workers = [fork.Process(target=add, args=[title]) for title in "BC"]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        print(*sorted(match.title for match in rb.recommend("rambutan", k=3).recipes))
    """
    assert run(script, tmp_path) == "A B C\n"


def test_recipes_from_memory_replace_the_bundles_own():
    rb = RecipeBowl(recipes=(recipe for recipe in (SATAY, TOAST)))
    found = rb.recommend(["bread", "butter"]).recipes
    assert [match.id for match in found] == ["row-1", "row-2"]
    assert found[0].missing == ()
    assert rb.recipe("row-1") == TOAST
    assert [match.id for match in rb.recommend("bread", avoid="peanuts").recipes] == ["row-1"]


def test_recipes_from_memory_may_hold_lists_and_lack_ids_and_titles():
    rb = RecipeBowl(recipes=[Recipe(ingredients=["2 leeks", "3 potatoes"], steps=None)])
    (match,) = rb.recommend("leeks").recipes
    assert "leek" in match.title.lower()
    assert rb.recipe(match.id).ingredients == ("2 leeks", "3 potatoes")


def test_no_recipes_still_gives_ingredients():
    advice = RecipeBowl(recipes=[]).recommend(["rice", "eggs"], avoid="milk")
    assert (len(advice.ingredients), advice.recipes) == (10, ())


@pytest.mark.parametrize(
    ("recipes", "cause"),
    [
        ([TOAST, Recipe("Satay", "peanuts\nchicken")], "Recipe 2 .*'ingredients' must be a list"),
        ([Recipe("Toast", ("bread", None))], "'ingredients' must hold only text"),
        ([Recipe("Toast", ("bread",), id=7)], "'id' must be text"),
        ([Recipe("Toast \ud83c", ("bread",))], "broken character"),
        ([Recipe("Toast", ("bread",), minutes=object())], "'minutes' must be a number"),
        ([Recipe("Toast", ("bread " * 10_000,))], "past the limit"),
        ([{"title": "Toast"}], "Pass Recipe objects"),
        ("recipes.json", "Pass Recipe objects"),
        (7, "list"),
    ],
)
def test_a_faulty_recipe_from_memory_is_named(recipes, cause):
    with pytest.raises(InputError, match=cause):
        RecipeBowl(recipes=recipes)


def test_a_model_that_is_not_a_path_is_refused():
    with pytest.raises(InputError, match="bundle's folder"):
        RecipeBowl([TOAST])


def test_lines_given_as_one_string_are_not_checked_letter_by_letter(rb):
    with pytest.raises(InputError, match="'steps' must be a list"):
        rb.check(Recipe("Rice", ("rice",), "Top with peanuts."), avoid="peanuts")


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2", None, 257])
def test_an_unusable_thread_count_is_refused(threads):
    with pytest.raises(InputError, match="threads"):
        RecipeBowl(threads=threads)
