"""Time an import into a new cookbook, and then single edits in it.

python tests/benchmarks/measure_cookbook.py FOLDER/cookbook.db [RECIPES...]

Without recipes, it times only edits in the cookbook that is there. Each edit is undone.
"""

import os
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from recipebowl import RecipeBowl
from recipebowl.cli import main as rb_command

EDITS = 40


def timed(call, *arguments):
    """Seconds of wall time, and of CPU time in this process and its workers."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    call(*arguments)
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def summary(seconds):
    return f"median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s"


def main(path, *sources):
    os.environ["RECIPEBOWL_HOME"] = str(Path(path).parent)
    if sources:
        if Path(path).exists() or Path(path).name != "cookbook.db":
            sys.exit("Name a cookbook.db that does not exist yet.")
        wall, cpu = timed(rb_command, ["add", *sources])
        print(f"Import: {wall:.1f} s, {cpu:.1f} s of CPU, {Path(path).stat().st_size >> 20} MB")
    rb = RecipeBowl(cookbook=path)
    book, size = rb.cookbook, len(rb.cookbook)
    rb.recommend("rice")
    times = []
    for offset in range(0, size, -(-size // EDITS)):
        recipe = rb.recipe(book.list(1, offset)[0].id)
        edited = replace(recipe, ingredients=(*recipe.ingredients, "1 pinch of saffron"))
        times.append(timed(book.update, edited))
        book.undo()
    walls, cpus = zip(*times, strict=True)
    print(f"{len(times)} edits among {size:,}: {summary(walls)}; CPU: {summary(cpus)}")
    print(f"The first took {walls[0]:.3f} s. Over 0.2 s: {sum(each > 0.2 for each in walls)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
