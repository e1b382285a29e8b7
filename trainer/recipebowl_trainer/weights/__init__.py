"""`rb-train weights DATA --out weights.txt`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from recipebowl.bundle.bundle import Bundle
from recipebowl.cli.console import show
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.lines.parser import LineParser
from recipebowl_artifacts import BUNDLE
from recipebowl_trainer.outputs import check_out_file
from recipebowl_trainer.weights.fit import fitted
from recipebowl_trainer.weights.published import is_held_out, read_published
from recipebowl_trainer.weights.usda import LINKS, linked_rows, pinned_figures, read_usda

_HEADER = """\
# What each food weighs and holds. `rb-train weights` writes this file from model-labelled links
# and the USDA's SR28 and FNDDS, and fits common measures to publishers' figures. Change the
# trainer's links.txt, and not this file.
#
#   food | state | USDA's number | nutrients | figures
#
# state      Blank for the food as it is usually bought, or one of those in weighing.txt.
# nutrients  In 100 g of the edible part: kcal, protein, fat, saturated fat, carbohydrate, sugars
#            and fibre in grams, and sodium in milligrams.
# figures    Grams of the edible part in a US `cup`, in a cup of some form (`sliced`), in one
#            (`each`), in one of a size (`large`), in a unit (`clove`) or in an `inch`. A pack
#            (`can`) has the weight on its label. `edible` is the share of the bought weight that
#            is eaten, and `bone-in` the same where a line says so. `across` is the width of one
#            in inches. `fat` is the share of a raw meat's fat that reaches the plate, and
#            `fat-drained` the same where a step pours fat off.
#
# What a row leaves out comes from the food's usual state, and then from its parent.
"""


def main(argv: Sequence[str]) -> int:
    """Write the table of weights."""
    parser = argparse.ArgumentParser(
        prog="rb-train weights", description="Make the table of weights and nutrients."
    )
    parser.add_argument("data", type=Path, metavar="DATA", help="a folder with nutrition/ in it")
    parser.add_argument("--out", required=True, type=Path, metavar="FILE")
    parser.add_argument("--links", type=Path, default=LINKS, metavar="FILE")
    parser.add_argument("--no-fit", action="store_true", help="keep the USDA's own measures")
    args = parser.parse_args(argv)
    check_out_file(args.out)
    table = FoodTable.builtin("en")
    rows = linked_rows(table, read_usda(args.data / "nutrition"), args.links)
    if not args.no_fit:
        published = [each for each in read_published(args.data) if not is_held_out(each.recipe.id)]
        show(f"Fitting to the publisher's figures for {len(published):,} recipes.")
        rows = fitted(
            LineParser(Bundle.open(BUNDLE).tagger, FoodReader(table)),
            rows,
            published,
            pinned_figures(args.links),
        )
    args.out.write_text(_HEADER + "".join(f"{row}\n" for row in rows), encoding="utf-8")
    show(f"Wrote {len(rows):,} rows to {args.out}.")
    return 0
