"""Times `recommend` beside the authors' design and beside its strongest form, on one thread.

    python tests/benchmarks/measure_peer.py PAPER BUNDLE

PAPER is a run of the paper preset, and BUNDLE the shipped model serving the same recipes. The
authors scan every recipe's vector. The peer is their model in torch with a FAISS index, whose
effort is the least that finds 98% of the scan's top ten on validation bowls. The peer is given ids
and applies no filter; `recommend` reads text and applies two.
"""

import argparse
from functools import partial
from pathlib import Path

import faiss
import numpy as np
import torch
from measure_speed import draw_bowls, timed

from recipebowl import RecipeBowl
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run
from recipebowl_trainer.trained import load_trained

RECALL, K = 0.98, 10
EFFORTS = [round(1.25**power) for power in range(6, 32)]
INDEXES = {"HNSW16": "efSearch", "IVF1024,SQ8": "nprobe"}


class Paper:
    """The paper's model, with its tables worked out once."""

    def __init__(self, run):
        self.model, self.encoder = load_trained(run)
        self.table, self.targets = self.model.food_table(), self.model.food_targets()
        self.tags = torch.zeros(1, len(run.corpus.vocabulary.tags))
        self.ids = {name: at for at, name in enumerate(run.corpus.vocabulary.foods)}

    def rows(self, bowls):
        return [torch.tensor([[self.ids[name] for name in bowl]]) for bowl in bowls]

    def decode(self, row):
        """The top ingredients, and the vector to search for."""
        model = self.model
        context = model.context(model.pool(self.table[row], torch.ones(row.shape)), self.tags)
        logits = torch.nn.functional.linear(model.food_query(context), *self.targets)
        return logits.topk(K), model.recipe_query(context).numpy()

    def answer(self, index, row):
        return index.search(self.decode(row)[1], K)

    def vectors(self, corpus):
        fields = (torch.from_numpy(f).long() for f in (corpus.foods, corpus.title, corpus.steps))
        parts = zip(*(field.split(4096) for field in fields), strict=True)
        return torch.cat([self.encoder.embed(*part) for part in parts]).numpy()


def tuned(kind, vectors, queries, truth):
    """A label, and an index of one kind with the least effort that reaches the recall."""
    index = faiss.index_factory(vectors.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
    index.train(vectors[::4])
    index.add(vectors)
    for effort in EFFORTS:
        faiss.ParameterSpace().set_index_parameter(index, INDEXES[kind], effort)
        found = index.search(queries, K)[1]
        recall = np.mean([np.isin(a, b) for a, b in zip(truth, found, strict=True)])
        if recall >= RECALL:
            break
    return f"The peer: {kind}, {INDEXES[kind]} {effort}, recall {recall:.1%}", index


@torch.inference_mode()
def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paper", type=Path)
    parser.add_argument("bundle", type=Path)
    args = parser.parse_args()
    run, rb = Run.finished(args.paper), RecipeBowl(args.bundle)
    paper, bowls = Paper(run), draw_bowls(run.split.test, 1000)
    vectors = paper.vectors(run.corpus)
    flat = faiss.IndexFlatIP(vectors.shape[1])
    flat.add(vectors)
    tuning = paper.rows(draw_bowls(run.split.validation, 300))
    queries = np.concatenate([paper.decode(row)[1] for row in tuning])
    truth = flat.search(queries, K)[1]
    indexes = dict(tuned(kind, vectors, queries, truth) for kind in INDEXES)

    torch.set_num_threads(1)
    faiss.omp_set_num_threads(1)
    rows, ours = paper.rows(bowls), partial(rb.recommend, avoid="nuts", diet="vegetarian")
    calls = {
        "recommend, from text, with filters": (ours, bowls),
        f"The flat scan of {len(vectors):,} alone": (partial(flat.search, k=K), queries[:30, None]),
        **{label: (partial(paper.answer, index), rows) for label, index in indexes.items()},
        "The paper's model alone, in torch": (paper.decode, rows),
        "predict, from text": (rb.predict, bowls),
    }
    rounds = [[timed(*call)[0] for call in calls.values()] for _ in range(5)]
    times = np.median(rounds, axis=0)
    table = {n: {"ms": ms, "over ours": ms / times[0]} for n, ms in zip(calls, times, strict=True)}
    show_table("Median CPU time", table)


if __name__ == "__main__":
    main()
