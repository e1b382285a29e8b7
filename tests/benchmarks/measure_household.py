"""Times the household's calls on one thread, with pantries drawn by how common each food is.

python tests/benchmarks/measure_household.py [BUNDLE]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from recipebowl import RecipeBowl

PANTRY_SIZES = (10, 40, 120)


def timed(call):
    """A call's result, and its CPU time in milliseconds."""
    start = time.thread_time()
    return call(), (time.thread_time() - start) * 1000


def recommending(rb, bowls):
    """The median time of a recommendation."""
    return np.median([timed(lambda bowl=bowl: rb.recommend(bowl))[1] for bowl in bowls])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", nargs="?")
    parser.add_argument("--pantries", type=int, default=4, help="of each size")
    args = parser.parse_args()
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        rb = RecipeBowl(args.bundle, cookbook=Path(folder) / "cookbook.db")
        table = rb.bundle.table
        weights = rb.bundle.counts * ~table.staples

        def draw(size):
            return random.choice(table.names, size, False, weights / weights.sum()).tolist()

        bowls = [draw(3) for _ in range(100)]
        rb.household.update(pantry=())
        time.sleep(2)  # a file that was just written is read on every call
        recommending(rb, bowls)
        print(f"recommend with an empty pantry: {recommending(rb, bowls):.2f} ms")
        for size in PANTRY_SIZES:
            times, exact = [], 0
            for _ in range(args.pantries):
                rb.household.update(pantry=draw(size))
                purchase, buying = timed(rb.what_to_buy)
                times.append((recommending(rb, bowls[:25]), timed(rb.cookable)[1], buying))
                exact += purchase.exact
            recommend, cook, buy = np.median(times, axis=0)
            print(
                f"pantry of {size}: recommend {recommend:.2f} ms, cookable {cook:.1f} ms, "
                f"what_to_buy {buy:.0f} ms (exact for {exact} of {args.pantries})"
            )


if __name__ == "__main__":
    main()
