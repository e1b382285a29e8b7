"""The set encoders that the paper's Table 2 puts in place of its own."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from recipebowl_trainer.models.set_transformer import ISAB, MAB, PMA

_HEADS = 4


def _two_layers(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())


class Sum(nn.Module):
    """The sum of a bowl's vectors."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        out: Tensor = self.norm((x * mask[..., None]).sum(1))
        return out


class BiLSTM(nn.Module):
    """The last states of an LSTM that reads the foods as listed, in both directions."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        sizes = mask.sum(1).long().clamp(min=1).cpu()
        _, (last, _) = self.lstm(pack_padded_sequence(x, sizes, True, enforce_sorted=False))
        out: Tensor = self.norm(torch.cat([*last], dim=1))
        return out


class DeepSets(nn.Module):
    """Layers for each food, their sum, and layers for the set (Zaheer et al., 2017)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.each, self.sum, self.whole = _two_layers(width), Sum(width), _two_layers(width)
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        out: Tensor = self.norm(self.whole(self.sum(self.each(x), mask)))
        return out


class Reciptor(nn.Module):
    """Two ISABs of 16 points, a PMA of two seeds and an SAB (Li and Zaki, 2020)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = ISAB(width, _HEADS, 16), ISAB(width, _HEADS, 16)
        self.pma, self.sab = PMA(width, _HEADS, seeds=2), MAB(width, _HEADS)
        self.join = nn.Sequential(nn.Flatten(), nn.Linear(2 * width, width), nn.LayerNorm(width))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        seeds = self.pma(self.second(self.first(x, mask), mask), mask)
        out: Tensor = self.join(self.sab(seeds, seeds))
        return out
