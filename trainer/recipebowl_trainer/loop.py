"""The training loop, for any model whose call gives a loss."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, distributed, nn
from tqdm import tqdm

from recipebowl.errors import InputError, RecipeBowlError
from recipebowl_trainer.models.parallel import gathered
from recipebowl_trainer.optimizers import Optimizer, has_bf16
from recipebowl_trainer.run import load_state, save_state

_BF16_BATCH = 512

History = list[dict[str, float]]
"""For each epoch: its loss, its validation score, and the seconds spent training so far."""


@dataclass(frozen=True)
class Machine:
    """Where this process trains, and its place among the processes that torchrun started."""

    device: torch.device
    rank: int = 0
    processes: int = 1
    compiled: bool = False

    def wrap(self, model: nn.Module) -> Callable[..., Tensor]:
        """The model's call, with its gradients shared among the processes."""
        shared = nn.parallel.DistributedDataParallel(model) if self.processes > 1 else model
        return torch.compile(shared, mode="reduce-overhead") if self.compiled else shared

    def gains_from_bf16(self, batch: int) -> bool:
        """Whether to train in bf16. A CPU's small steps would go on converting."""
        return has_bf16(self.device) and (self.device.type == "cuda" or batch >= _BF16_BATCH)

    @contextmanager
    def leader_first(self) -> Iterator[None]:
        """Let the first process do a step, so that the others find its files ready."""
        if self.rank:
            distributed.barrier()
        yield
        if self.processes > 1 and not self.rank:
            distributed.barrier()


@contextmanager
def start_machine(device: str | None = None, *, compiled: bool = False) -> Iterator[Machine]:
    """Use CUDA or MPS when present, and join torchrun's process group if there is one."""
    present = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    kind = device or next(kind for kind, there in present.items() if there)
    if not present[kind]:
        raise InputError(f"This machine's torch has no {kind} device. Leave out --device.")
    if compiled and kind != "cuda":
        raise InputError(f"--compile is for CUDA, and the device is {kind}. Leave it out.")
    torch.set_flush_denormal(True)  # the chances of unseen foods are so tiny that they slow a CPU
    chosen = torch.device(kind)
    if kind == "cuda":
        chosen = torch.device(kind, int(os.environ.get("LOCAL_RANK", "0")))
        torch.cuda.set_device(chosen)
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Machine(chosen, compiled=compiled)
        return
    # The others wait while the first process prepares the corpus, which can take an hour.
    distributed.init_process_group("nccl" if kind == "cuda" else "gloo", timeout=timedelta(hours=6))
    try:
        yield Machine(chosen, distributed.get_rank(), distributed.get_world_size(), compiled)
    finally:
        distributed.destroy_process_group()


@dataclass(frozen=True)
class Schedule:
    """How long to train, and how."""

    epochs: int
    batch: int
    """For each process."""
    optimizer: Callable[[nn.Module], Optimizer]
    rate: float = 1.0
    """The peak learning rate. A group of weights with a "pace" takes that multiple of it."""
    decay: bool = True
    """Warm the learning rate up, then take it linearly to zero."""
    patience: int | None = None
    seed: int = 0
    averaged: float = 0.0
    """The share of the epochs, at the end, whose mean weights stand in for the last one's."""

    def rate_share(self, step: int, total: int) -> float:
        """The learning rate at one of `total` steps, as a share of its peak."""
        return min((step + 1) / (0.02 * total + 1), 1 - step / total) if self.decay else 1.0

    def has_stalled(self, history: History) -> bool:
        """Whether `patience` epochs have passed since the best one."""
        if not (history and self.patience):
            return False
        return len(history) - 1 - best_epoch(history) >= self.patience


def best_epoch(history: History) -> int:
    """The place of the highest validation score; of equals, the last."""
    return max(range(len(history)), key=lambda epoch: (history[epoch]["score"], epoch))


def weights_of(model: nn.Module) -> dict[str, Tensor]:
    """A copy of the weights, on the CPU."""
    return {name: value.cpu().clone() for name, value in model.state_dict().items()}


def _with_one_more(mean: dict[str, Tensor], model: nn.Module, count: int) -> dict[str, Tensor]:
    """The mean of `count` sets of weights, from that of the others and the model's own."""
    return {
        name: mean[name].lerp(value, 1 / count) if mean and value.is_floating_point() else value
        for name, value in weights_of(model).items()
    }


def fit(
    model: nn.Module,
    inputs: Callable[[Tensor], Sequence[Any]],
    rows: int,
    schedule: Schedule,
    machine: Machine,
    *,
    label: str,
    validate: Callable[[], float] | None = None,
    checkpoint: Path | None = None,
) -> History:
    """Train on `inputs(row numbers)` and leave `model` with its best epoch's weights.

    Every epoch is seeded on its own and ends in a checkpoint, so that a resumed run gives the
    same weights as one that was never interrupted.
    """
    device = machine.device
    optimizer = schedule.optimizer(model.to(device))
    paces = [group.get("pace", 1) for group in optimizer.param_groups]
    history, best, mean = _resume(checkpoint, model, optimizer)
    loss_of = machine.wrap(model)
    steps = max(1, rows // (schedule.batch * machine.processes))
    bf16 = machine.gains_from_bf16(schedule.batch)
    total = steps * schedule.epochs
    first_averaged = schedule.epochs - round(schedule.averaged * schedule.epochs)

    with tqdm(
        desc=label,
        total=total,
        initial=steps * len(history),
        disable=True if machine.rank else None,
    ) as bar:
        for epoch in range(len(history), schedule.epochs):
            if schedule.has_stalled(history):
                break
            started = time.perf_counter(), time.process_time()
            batches = _batches(rows, steps, machine, hash((schedule.seed, epoch)))
            torch.manual_seed(hash((schedule.seed, epoch, machine.rank)))
            model.train()
            losses = torch.zeros((), device=device)
            # Nothing in this loop reads a value from the device, so the host can run ahead of it.
            for step, batch in enumerate(batches, epoch * steps):
                for group, pace in zip(optimizer.param_groups, paces, strict=True):
                    group["lr"] = pace * schedule.rate * schedule.rate_share(step, total)
                optimizer.zero_grad()
                with torch.autocast(device.type, torch.bfloat16) if bf16 else torch.enable_grad():
                    loss = loss_of(*inputs(batch))
                loss.backward()  # type: ignore[no-untyped-call]
                optimizer.step()
                losses += loss.detach()
                bar.update()
            losses = gathered(losses[None]).mean()
            if not losses.isfinite():
                raise RecipeBowlError(
                    "Training diverged: the loss is not finite. Try a lower --rate, with --restart."
                )
            if epoch >= first_averaged:
                mean = _with_one_more(mean, model, epoch - first_averaged + 1)
                if epoch == schedule.epochs - 1:
                    model.load_state_dict(mean)
            before = history[-1] if history else {"seconds": 0.0, "cpu_seconds": 0.0}
            history.append(
                {
                    "loss": float(losses) / steps,
                    "seconds": before["seconds"] + time.perf_counter() - started[0],
                    "cpu_seconds": before["cpu_seconds"] + time.process_time() - started[1],
                    "score": validate() if validate else 0.0,
                }
            )
            if best_epoch(history) == epoch:
                best = weights_of(model)
            _report(bar, label, history, schedule, machine, scored=validate is not None)
            if checkpoint and not machine.rank:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
                save_state(checkpoint, {**state, "history": history, "best": best, "mean": mean})
    model.load_state_dict(best)
    model.eval()
    return history


def _batches(rows: int, steps: int, machine: Machine, seed: int) -> Tensor:
    """[steps, B]: this process's rows for an epoch. The odd few sit it out, to keep one shape."""
    size = rows // (steps * machine.processes)
    if not size:
        raise InputError(
            f"{rows} recipes are too few for {machine.processes} processes. Use fewer."
        )
    order = torch.randperm(rows, generator=torch.Generator().manual_seed(seed))
    dealt = order[: steps * machine.processes * size].view(steps, machine.processes, size)
    return dealt[:, machine.rank].contiguous().to(machine.device)


def _resume(
    checkpoint: Path | None, model: nn.Module, optimizer: Optimizer
) -> tuple[History, dict[str, Tensor], dict[str, Tensor]]:
    """Load a checkpoint if there is one, and give its history, best weights and mean weights."""
    if not (checkpoint and checkpoint.exists()):
        return [], {}, {}
    state = load_state(checkpoint)
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return state["history"], state["best"], state.get("mean", {})


def _report(
    bar: Any, label: str, history: History, schedule: Schedule, machine: Machine, *, scored: bool
) -> None:
    """Show an epoch on the bar, or as a line where the output is not a terminal."""
    last = history[-1]
    text = f"epoch {len(history)}/{schedule.epochs}, loss {last['loss']:.3f}"
    text += f", validation MRR {last['score']:.4f}" if scored else ""
    if not bar.disable:
        bar.set_postfix_str(text)
    elif not machine.rank:
        print(f"{label}: {text}, {last['seconds']:.0f} s", flush=True)
