"""The time and memory that preparing a corpus takes, at its own size and at ten times that.

    python tests/benchmarks/measure_preparation.py DATA...

The larger corpus is synthetic. In each copy of a recipe, one line gives way to another recipe's,
and the amounts that start lines change, so that most recipes and many lines are new.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from recipebowl.formats import to_json
from recipebowl_trainer.sources import recipes_in

PREPARE = """
import sys
from pathlib import Path
from recipebowl_trainer.run import Run, Settings
from recipebowl_trainer.sources import recipes_in
from recipebowl_trainer.training import prepare_run
run = Run.start(Path(sys.argv[2]), Settings([], ""))
prepare_run(run, recipes_in([sys.argv[1]]))
print(len(run.corpus))
"""


def write_copies(sources, folder, copies):
    """Write each copy as a file, the first unchanged, and return how many recipes one holds."""
    draw, lines = random.Random(0), []
    files = [(folder / f"{copy}.jsonl").open("w", encoding="utf-8") for copy in range(copies)]
    for recipe in recipes_in(sources):
        lines.append(draw.choice(recipe.ingredients or ("salt",)))
        record = to_json(recipe)
        for copy, file in enumerate(files):
            file.write(json.dumps(record) + "\n")
            others = [f"{copy + 1}{x}" if x[:1].isdigit() else x for x in recipe.ingredients[1:]]
            record |= {"id": f"{recipe.id}-{copy}", "ingredients": [draw.choice(lines), *others]}
    for file in files:
        file.close()
    return len(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "data")
        data.mkdir()
        count, spent = write_copies(args.data, data, 10), 0
        for copies, source in ((1, data / "0.jsonl"), (10, data)):
            command = [sys.executable, "-c", PREPARE, source, Path(scratch, f"run-{copies}")]
            distinct = int(subprocess.check_output(command))
            used = resource.getrusage(resource.RUSAGE_CHILDREN)
            seconds, spent = used.ru_utime + used.ru_stime - spent, used.ru_utime + used.ru_stime
            print(
                f"{count * copies:,} recipes, {distinct:,} distinct: {seconds:,.0f} s of CPU time, "
                f"{used.ru_maxrss / 2**20:.1f} GB at most",
                flush=True,
            )


if __name__ == "__main__":
    main()
