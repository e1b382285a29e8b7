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
        """Update every parameter that has a gradient, with a few operations on all at once."""
        for group in self.param_groups:
            weights = [weight for weight in group["params"] if weight.grad is not None]
            if not weights:
                continue
            states = [self.state[weight] for weight in weights]
            for weight, state in zip(weights, states, strict=True):
                if not state:
                    state.update(
                        t=0, mean=torch.zeros_like(weight), square=torch.zeros_like(weight)
                    )
                state["t"] += 1
            t, gradients = states[0]["t"], [weight.grad for weight in weights]
            means, squares = ([state[name] for state in states] for name in ("mean", "square"))
            torch._foreach_lerp_(means, gradients, 1 - _BETAS[0])
            torch._foreach_mul_(squares, _BETAS[1])
            torch._foreach_addcmul_(squares, gradients, gradients, 1 - _BETAS[1])
            sizes = torch._foreach_sqrt(squares)
            torch._foreach_add_(sizes, _EPSILON)
            torch._foreach_reciprocal_(sizes)
            torch._foreach_mul_(
                sizes, group["lr"] * (1 - _BETAS[1] ** t) ** 0.5 / (1 - _BETAS[0] ** t)
            )
            torch._foreach_clamp_min_(sizes, group["final_lr"] * (1 - 1 / (_GAMMA * t + 1)))
            torch._foreach_clamp_max_(sizes, group["final_lr"] * (1 + 1 / (_GAMMA * t)))
            torch._foreach_addcmul_(weights, sizes, means, -1)
