"""The paper's tables, and the measures that set one run against another."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from recipebowl.bundle.features import pad
from recipebowl_trainer.__main__ import main as rb_train
from recipebowl_trainer.near_duplicates import SHARED, near_duplicates
from recipebowl_trainer.run import Run
from recipebowl_trainer.studies import encoders
from recipebowl_trainer.studies.entrants import TABLE_2, TABLE_3
from recipebowl_trainer.studies.tables import summary


def train(data, folder, *more):
    assert (
        rb_train([str(data), "--out", str(folder), "--epochs", "1", "--from=scratch", *more]) == 0
    )
    return str(folder)


@pytest.fixture(scope="module")
def run(planted, tmp_path_factory):
    return train(planted, tmp_path_factory.mktemp("studies") / "run")


def printed_table(capsys):
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("|")]
    (_, *columns), _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in lines)
    return {name: dict(zip(columns, cells, strict=True)) for name, *cells in rows}


def test_table_2_has_every_model_and_the_learners_find_the_planted_kitchens(run, capsys):
    assert rb_train(["compare", run, "--splits", "1", "--epochs", "4"]) == 0
    table = printed_table(capsys)
    assert list(table) == list(TABLE_2)
    found = {name: float(row["Recall@5"]) for name, row in table.items()}
    assert all(found[name] > found["Popularity"] for name in list(table)[1:])


def test_table_3_changes_the_model_in_every_row_and_resumes(run, capsys):
    # With more epochs, several rows learn the planted kitchens fully and so tie.
    arguments = ["ablate", run, "--splits", "1", "--epochs", "2"]
    assert rb_train(arguments) == 0
    table = printed_table(capsys)
    assert list(table) == list(TABLE_3)
    assert [name for name, row in table.items() if row == table["RecipeBowl"]] == ["RecipeBowl"]
    assert rb_train(arguments) == 0
    assert "Split 1" not in (printed := capsys.readouterr().out)
    assert table["No tags"]["MRR"] in printed


def test_a_summary_gives_mean_deviation_and_paired_tests():
    def split(*ranks):
        return np.array([ranks * 50, ranks * 50], float)

    table = summary(
        {
            "RecipeBowl": [split(1, 2), split(1, 4), split(2, 2)],
            "Worse": [split(2, 4), split(2, 8), split(4, 5)],
            "Shuffled": [split(2, 1), split(4, 1), split(2, 2)],
        }
    )
    assert table["RecipeBowl"]["MRR"] == "0.625 (0.125)"
    assert table["Worse"]["p, by recipe"] == "<0.001"
    assert 0.001 < float(table["Worse"]["p, by split"]) < 0.05
    assert table["Shuffled"]["p, by recipe"] == "1.000"


@pytest.mark.parametrize("kind", ["Sum", "BiLSTM", "DeepSets", "Reciptor"])
def test_an_encoder_ignores_padding(kind):
    torch.manual_seed(0)
    encoder, vectors = getattr(encoders, kind)(16), torch.randn(1, 5, 16)
    padded = encoder(vectors, torch.tensor([[1.0, 1, 1, 0, 0]]))
    torch.testing.assert_close(padded, encoder(vectors[:, :3], torch.ones(1, 3)))


def test_near_duplicates_are_those_of_an_exhaustive_search(run, tmp_path):
    random, corpus = np.random.default_rng(0), Run.open(tmp_path / run).corpus
    sets = [set(random.permutation(16)[: random.integers(2, 12)].tolist()) for _ in range(400)]
    held_out, known = (
        replace(corpus, foods=pad([*map(list, s)])) for s in (sets[:300], sets[300:])
    )
    expected = [any(len(a & b) / len(a | b) >= SHARED for b in sets[300:]) for a in sets[:300]]
    assert 30 < sum(expected) < 270
    assert near_duplicates(held_out, known).tolist() == expected


def test_a_run_is_set_only_against_one_with_the_same_split(run, planted, tmp_path, capsys):
    paper = train(planted, tmp_path / "paper", "--preset", "paper")
    capsys.readouterr()
    assert rb_train(["evaluate", run, "--against", paper]) == 0
    measured = Run.open(tmp_path / "paper").metrics()["test"]["paper, tags"]["MRR"]
    assert printed_table(capsys)["paper, tags"]["MRR, paper"] == f"{measured:.4f}"
    other = train(planted, tmp_path / "other", "--split-seed", "1")
    assert rb_train(["evaluate", run, "--against", other]) == 1
    assert "different recipes" in capsys.readouterr().err
