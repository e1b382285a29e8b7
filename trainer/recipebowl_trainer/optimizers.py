"""AdamW alone, or with Muon (Jordan et al., 2024) for the default design's inner matrices."""

from typing import Any

import torch
from torch import nn

_INNER = ("blocks.", "ask.", "food_decoder.")
_MUON_DECAY = 0.6  # as a share of AdamW's


def adamw(model: nn.Module, decay: float, without: tuple[str, ...] = ()) -> torch.optim.Optimizer:
    """AdamW that decays matrices only, and leaves alone those whose names begin as in `without`."""
    weights = list(model.named_parameters())
    matrices = [w for name, w in weights if w.dim() > 1 and not name.startswith(without)]
    groups = [
        {"params": matrices, "weight_decay": decay},
        {"params": [w for _, w in weights if w.dim() <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


class MuonAndAdamW:
    """Two optimisers as one. Muon's steps are sized as AdamW's, so that one rate serves both."""

    def __init__(self, model: nn.Module, decay: float) -> None:
        inner = [w for n, w in model.named_parameters() if w.dim() > 1 and n.startswith(_INNER)]
        muon = torch.optim.Muon(
            inner, weight_decay=decay * _MUON_DECAY, adjust_lr_fn="match_rms_adamw"
        )
        self._parts = {"muon": muon, "adamw": adamw(model, decay, without=_INNER)}

    @property
    def param_groups(self) -> list[dict[str, Any]]:
        return [group for part in self._parts.values() for group in part.param_groups]

    def zero_grad(self) -> None:
        for part in self._parts.values():
            part.zero_grad()

    def step(self) -> None:
        for part in self._parts.values():
            part.step()

    def state_dict(self) -> dict[str, Any]:
        return {name: part.state_dict() for name, part in self._parts.items()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for name, part in self._parts.items():
            part.load_state_dict(state[name])


Optimizer = torch.optim.Optimizer | MuonAndAdamW
