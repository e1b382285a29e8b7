"""AdaBound (Luo et al., 2019), the optimiser of the RecipeBowl paper."""

from collections.abc import Callable, Iterable
from typing import Any

import torch

_BETAS = (0.9, 0.999)
_GAMMA = 1e-3
_EPSILON = 1e-8


class AdaBound(torch.optim.Optimizer):
    """Adam whose step sizes are clipped to a band that narrows towards SGD at `final_lr`."""

    def __init__(self, parameters: Iterable[torch.Tensor], lr: float, final_lr: float) -> None:
        super().__init__(parameters, {"lr": lr, "final_lr": final_lr})

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> Any:
        """Update every parameter that has a gradient."""
        for group in self.param_groups:
            for weight in group["params"]:
                if weight.grad is None:
                    continue
                state = self.state[weight]
                if not state:
                    state.update(
                        t=0, mean=torch.zeros_like(weight), square=torch.zeros_like(weight)
                    )
                t = state["t"] = state["t"] + 1
                state["mean"].lerp_(weight.grad, 1 - _BETAS[0])
                state["square"].mul_(_BETAS[1]).addcmul_(
                    weight.grad, weight.grad, value=1 - _BETAS[1]
                )
                rate = group["lr"] * (1 - _BETAS[1] ** t) ** 0.5 / (1 - _BETAS[0] ** t)
                low = group["final_lr"] * (1 - 1 / (_GAMMA * t + 1))
                high = group["final_lr"] * (1 + 1 / (_GAMMA * t))
                sizes = state["square"].sqrt().add_(_EPSILON).reciprocal_().mul_(rate)
                weight.addcmul_(sizes.clamp_(low, high), state["mean"], value=-1)
