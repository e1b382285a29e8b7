"""Writes what another language needs to suggest ingredients as `recommend` does.

Nothing is decided here. The tables record the runtime's own answers for every name and every
restriction, and the graph is traced from the runtime's own formulas.
"""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.readers import Readers
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.ranking.ingredients import DEFAULT_NOVELTY, IngredientRanker, costs_of, steer
from recipebowl_export.graphs import write_graph
from recipebowl_export.typed_names import Names


class _Costs(nn.Module):
    """A bowl's logits with and without its tags [V], its foods as ones [V], and novelty [1]."""

    def __init__(self, ranker: IngredientRanker, table: FoodTable) -> None:
        super().__init__()
        self.baseline = torch.tensor(ranker.baseline)
        never = np.where(ranker.worth_suggesting & ~table.staples, 0, np.inf).astype(np.float32)
        self.scratch = torch.tensor(ranker.scratch_penalties + never)
        self.shortcut = torch.tensor(ranker.shortcut_penalties + never)
        self.ready_made = torch.zeros(len(table))
        self.ready_made[list(ranker.ready_made)] = 1

    def forward(self, tagged: Tensor, untagged: Tensor, bowl: Tensor, novelty: Tensor) -> Tensor:
        penalties = torch.where((bowl * self.ready_made).sum() > 0, self.shortcut, self.scratch)
        return costs_of(steer(tagged, untagged), novelty, self.baseline, penalties)


def write_suggesting(bundle: Bundle, folder: Path) -> None:
    """Write suggestion_costs.onnx and suggesting.bin."""
    table, ranker, readers = bundle.table, IngredientRanker(bundle), Readers(bundle)
    examples = {name: torch.zeros(len(table)) for name in ("tagged", "untagged", "bowl")}
    examples["novelty"] = torch.zeros(1)
    write_graph(_Costs(ranker, table).eval(), examples, "costs", folder / "suggestion_costs.onnx")
    names = Names(readers)
    tables = {
        **names.tables,
        "restrictions": [_bans(table, each) for each in names.restrictions],
        "usual_novelty": DEFAULT_NOVELTY,
        **{
            name: [sorted(getattr(ranker, name)(food)) for food in range(len(table))]
            for name in ("variants", "rivals", "products")
        },
    }
    text = json.dumps(tables, separators=(",", ":"), ensure_ascii=False)
    (folder / "suggesting.bin").write_bytes(zlib.compress(text.encode()))


def _bans(table: FoodTable, restriction: Restriction) -> dict[str, Any]:
    """What is never suggested, and what is not beside some foods: milk beside meat."""
    triggers: dict[tuple[int, ...], list[int]] = {}
    for food in range(len(table)) if restriction.apart else ():
        banned = restriction.allows & ~restriction.allows_beside(table, [food])
        triggers.setdefault(tuple(np.flatnonzero(banned).tolist()), []).append(food)
    return {
        "read_as": restriction.read_as,
        "bans": np.flatnonzero(~restriction.allows).tolist(),
        "beside": [[foods, banned] for banned, foods in triggers.items() if banned],
    }
