"""AdamW alone, or with Muon (Jordan et al., 2024) for the default design's inner matrices."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_INNER = ("blocks.", "ask.", "food_decoder.")
_MUON_DECAY = 0.6  # as a share of AdamW's
_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.775, 2.0315)  # five rounds of it bring every singular value near 1


def has_bf16(device: torch.device) -> bool:
    """Whether the device has that arithmetic. Emulated, it is 25 times slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def adamw(model: nn.Module, decay: float, without: tuple[str, ...] = ()) -> torch.optim.Optimizer:
    """AdamW that decays matrices only, and leaves alone those whose names begin as in `without`."""
    weights = list(model.named_parameters())
    matrices = [w for name, w in weights if w.dim() > 1 and not name.startswith(without)]
    groups = [
        {"params": matrices, "weight_decay": decay},
        {"params": [w for _, w in weights if w.dim() <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _orthogonal(step: Tensor) -> Tensor:
    """About the nearest matrix whose singular values are all 1."""
    if len(step) > step.shape[1]:
        return _orthogonal(step.T).T
    x = F.normalize(step.flatten(), dim=0).view_as(step)
    x = x.bfloat16() if has_bf16(x.device) else x
    first, third, fifth = _QUINTIC
    for _ in range(5):
        square = x @ x.T
        x = x.addmm(square.addmm(square, square, beta=third, alpha=fifth), x, beta=first)
    return x


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. torch's own always works in bf16, which most CPUs emulate."""

    def __init__(self, matrices: list[nn.Parameter], decay: float) -> None:
        super().__init__(matrices, {"lr": 1e-3, "weight_decay": decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for matrix in group["params"]:
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
            ahead = matrix.grad.lerp(mean.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            size = 0.2 * max(matrix.shape) ** 0.5  # of AdamW's steps, so that one rate serves both
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(_orthogonal(ahead), alpha=group["lr"] * size)


class MuonAndAdamW:
    """Two optimisers as one."""

    def __init__(self, model: nn.Module, decay: float) -> None:
        inner = [w for n, w in model.named_parameters() if w.dim() > 1 and n.startswith(_INNER)]
        muon = Muon(inner, decay * _MUON_DECAY)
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
