"""`rb-train figures RUN --out DIR`: the paper's Figures 2 and 4 to 7, for a run of any preset."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from sklearn.manifold import TSNE

from recipebowl.bundle.model import Floats
from recipebowl.cli.console import show
from recipebowl.errors import InputError
from recipebowl_trainer.corpus import Rows
from recipebowl_trainer.run import Run
from recipebowl_trainer.studies.probe import Probe

_POINTS = 10_000
_TARGETS, _BOWLS_A_TARGET = 16, 60
_MAPS, _BOWLS_A_MAP, _CLUSTERS = 4, 150, 5
_PAPERS_FOODS = ("blueberry", "apple", "buttermilk", "chocolate chips")
_ATTENTION_BOWLS = 8
_LEAST_BOWLS = 10


def _figure(title: str, width: float, height: float) -> Figure:
    figure = Figure((width, height), layout="constrained")
    figure.suptitle(title)
    return figure


def _plane(vectors: Floats) -> Floats:
    tsne = TSNE(perplexity=min(30, (len(vectors) - 1) / 3), max_iter=500, random_state=0)
    return np.asarray(tsne.fit_transform(vectors))


def _colour(number: int) -> tuple[float, float, float, float]:
    """The ten strong colours of a palette first, and then their pale pairs."""
    return mpl.colormaps["tab20"](2 * number % 20 + number // 10 % 2)


def target_distributions(probe: Probe) -> Figure:
    """Figure 2: a target drawn at random is mostly a staple, and the Tf-Idf target is not."""
    figure = _figure("Figure 2. Target ingredients, by how they are chosen", 12, 7)
    ways = probe.target_counts()
    for row, (way, counts) in zip(figure.subplots(len(ways), 2), ways.items(), strict=True):
        order, (whole, top) = np.argsort(-counts, kind="stable"), row
        shares = 100 * counts[order] / counts.sum()
        whole.loglog(np.arange(1, np.count_nonzero(counts) + 1), shares[shares > 0])
        for axis in (whole.xaxis, whole.yaxis):  # powers of ten would need math text
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")
        whole.set(title=way, xlabel="Foods, commonest target first", ylabel="% of recipes")
        top.barh([probe.names[food] for food in order[:12]][::-1], shares[:12][::-1])
        top.set(xlabel="% of recipes")
    return figure


def predictions_by_aisle(probe: Probe) -> Figure:
    """Figure 4: predicted vectors, coloured by the aisle of the food that was hidden."""
    figure = _figure(
        "Figure 4. t-SNE of predicted ingredient vectors, by the target's aisle", 10, 8
    )
    axes, rows = figure.subplots(), np.arange(min(_POINTS, len(probe.hidden)))
    points, aisles = _plane(probe.predicted(rows)), probe.aisles[probe.hidden[rows]]
    names, counts = np.unique(aisles, return_counts=True)
    for number, aisle in enumerate(names[np.argsort(-counts, kind="stable")]):
        x, y = points[aisles == aisle].T
        axes.scatter(x, y, s=4, color=_colour(number), label=aisle, lw=0)
    figure.legend(loc="outside right center", markerscale=4, frameon=False)
    axes.set_axis_off()
    return figure


def predictions_by_target(probe: Probe) -> Figure:
    """Figure 5: the predictions for 16 frequent targets, and those targets' own vectors."""
    figure = _figure("Figure 5. t-SNE of predictions (dots) and their targets (stars)", 10, 8)
    foods = probe.varied_targets(_TARGETS)
    groups = [np.flatnonzero(probe.hidden == food)[:_BOWLS_A_TARGET] for food in foods]
    rows = np.concatenate(groups)
    points = _plane(np.vstack([probe.predicted(rows), probe.targets(foods)]))
    axes = figure.subplots()
    for number, (food, (x, y)) in enumerate(zip(foods, points[len(rows) :], strict=True)):
        axes.scatter(x, y, s=260, marker="*", color=_colour(number), edgecolor="black", zorder=3)
        x, y = points[: len(rows)][probe.hidden[rows] == food].T
        axes.scatter(x, y, s=14, color=_colour(number), label=probe.names[food], lw=0)
    figure.legend(loc="outside right center", markerscale=2, frameon=False)
    axes.set_axis_off()
    return figure


def cluster_maps(probe: Probe) -> Figure:
    """Figure 6: the set vectors of bowls that share a food, clustered by rows and by columns."""
    figure = _figure("Figure 6. Set vectors of bowls that hold one food", 14, 9)
    foods = probe.frequent_foods(_PAPERS_FOODS, _MAPS)
    for food, part in zip(foods, figure.subfigures(2, 2, squeeze=False).flat, strict=False):
        rows = np.flatnonzero((probe.bowls == food).any(axis=1))[:_BOWLS_A_MAP]
        part.suptitle(f"{probe.names[food]}: {len(rows)} bowls")
        tree, cells = part.subplots(1, 2, width_ratios=(1, 5))
        _cluster_map(probe, rows, tree, cells)
    return figure


def _cluster_map(probe: Probe, rows: Rows, tree: Axes, cells: Axes) -> None:
    vectors = probe.set_vectors(rows)
    vectors = (vectors - vectors.mean(axis=0)) / vectors.std(axis=0).clip(min=1e-6)
    linkage = hierarchy.linkage(vectors, "ward")
    with mpl.rc_context({"lines.linewidth": 0.6}):
        drawn = hierarchy.dendrogram(linkage, ax=tree, orientation="left", color_threshold=0)
    order, columns = drawn["leaves"], hierarchy.leaves_list(hierarchy.linkage(vectors.T, "ward"))
    cells.imshow(
        vectors[order][:, columns], "RdBu_r", aspect="auto", vmin=-3, vmax=3, origin="lower"
    )
    clusters = hierarchy.fcluster(linkage, _CLUSTERS, "maxclust")[order]
    members = [np.flatnonzero(clusters == cluster) for cluster in np.unique(clusters)]
    labels = [", ".join(probe.telling_foods(rows[order][at], rows)) for at in members]
    for at in members:
        cells.axhline(at[0] - 0.5, color="black", lw=0.8)
    cells.set_yticks([at.mean() for at in members], labels, fontsize=8)
    cells.set_xticks([])
    cells.yaxis.tick_right()
    tree.set_axis_off()


def attention_weights(probe: Probe) -> Figure:
    """Figure 7: the encoder's attention to each food of some bowls, scaled from 0 to 1."""
    figure = _figure("Figure 7. Attention to each food of a bowl, and the hidden food", 14, 7)
    rows = np.argsort(np.abs((probe.bowls >= 0).sum(axis=1) - 7), kind="stable")[:_ATTENTION_BOWLS]
    for row, axes in zip(rows, figure.subplots(len(rows)), strict=True):
        foods, weights = probe.attention(row)
        weights = (weights - weights.min()) / max(np.ptp(weights), 1e-9)
        image = axes.imshow(weights[None], "Oranges", aspect="auto", vmin=0, vmax=1.4)
        for at, food in enumerate(foods):
            axes.text(at, 0, probe.names[food], ha="center", va="center", fontsize=9)
        axes.set_xticks([])
        axes.set_yticks([0], [probe.names[probe.hidden[row]]], fontweight="bold")
    figure.colorbar(image, ax=figure.axes, fraction=0.02).ax.set_ylim(0, 1)
    return figure


FIGURES = {
    "figure-2-targets": target_distributions,
    "figure-4-predictions": predictions_by_aisle,
    "figure-5-target-clusters": predictions_by_target,
    "figure-6-set-vectors": cluster_maps,
    "figure-7-attention": attention_weights,
}


def main(argv: Sequence[str]) -> int:
    """Draw the paper's analyses of a run's model, on its test recipes."""
    parser = argparse.ArgumentParser(prog="rb-train figures", description=main.__doc__)
    parser.add_argument("run", type=Path, metavar="RUN")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="for the PNG files")
    args = parser.parse_args(argv)
    probe = Probe(Run.finished(args.run))
    if len(probe.hidden) < _LEAST_BOWLS:
        raise InputError(
            f"The figures need {_LEAST_BOWLS} test recipes, and {args.run} has "
            f"{len(probe.hidden)}. Train on more recipes."
        )
    args.out.mkdir(parents=True, exist_ok=True)
    for name, draw in FIGURES.items():
        with mpl.rc_context({"text.parse_math": False}):  # a learned food's name can hold "$"
            draw(probe).savefig(path := args.out / f"{name}.png", dpi=100)
        show(str(path))
    return 0
