"""The length signals as PyTorch layers. Each is a residual that starts at zero."""

import torch
from torch import nn

from subfit.engine.signals import RATIO_ROWS_PER_UNIT, Signal

_INNER_WIDTH = 128
_RATIO_KNOT_STEP = 0.1
_PACE = 0.7  # how far a step moves a signal, beside the other weights
_OWN_ROW_PACE = 16.0  # a row that only one length uses gets few updates, so each moves it further


class SignalLayer(nn.Module):
    """A table that is a learned mixture of fixed features: `basis` is [rows, features]."""

    def __init__(self, basis: torch.Tensor, width: int) -> None:
        super().__init__()
        self.basis = nn.Buffer(nn.functional.pad(basis, (0, 0, 1, 0)), persistent=False)
        self.mixture = nn.Parameter(torch.zeros(basis.shape[1], width))

    def tensors(self) -> dict[str, torch.Tensor]:
        """As the adapter file holds them."""
        return {"table": self.basis @ self.mixture}

    def go_on_from(self, tensors: dict[str, torch.Tensor]) -> None:
        """The inverse of `tensors`. The tolerance keeps the file's rounding from being magnified."""
        self.mixture.copy_(torch.linalg.pinv(self.basis, rtol=1e-3) @ tensors["table"])

    def forward(self, x: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        return self.tensors()["table"][rows]


class EmbeddingLayer(SignalLayer):
    """Equation 4. The linear layer over the concatenation is a part for x plus a part for the length."""

    def __init__(self, lengths: int, width: int) -> None:
        super().__init__(torch.eye(lengths) * _OWN_ROW_PACE, _INNER_WIDTH)
        self.mixture.data = _sinusoids(lengths, _INNER_WIDTH) / _OWN_ROW_PACE  # near lengths start alike
        self.up = nn.Parameter(torch.randn(_INNER_WIDTH, width) * 0.2 / width**0.5)
        self.down = nn.Parameter(torch.zeros(width, _INNER_WIDTH))

    def tensors(self) -> dict[str, torch.Tensor]:
        return super().tensors() | {"up": self.up, "down": self.down * _PACE}

    def go_on_from(self, tensors: dict[str, torch.Tensor]) -> None:
        super().go_on_from(tensors)
        self.up.copy_(tensors["up"])
        self.down.copy_(tensors["down"] / _PACE)

    def forward(self, x: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        tensors = self.tensors()
        return torch.relu(x / size_of(x) @ tensors["up"].T + tensors["table"][rows]) @ tensors["down"].T


def signal_layer(signal: Signal, width: int) -> SignalLayer:
    lengths = signal.table_rows - 1
    if signal.kind == "embedding":
        return EmbeddingLayer(lengths, width)
    bases = {
        "source": torch.eye(lengths) * _OWN_ROW_PACE,
        "position": _sinusoids(lengths, _INNER_WIDTH) * _PACE,
        "ratio": _ratio_features(lengths) * _PACE * 2,
    }
    return SignalLayer(bases[signal.kind], width)


def size_of(x: torch.Tensor) -> torch.Tensor:
    """The root mean square of each state."""
    return x.detach().norm(dim=-1, keepdim=True) / x.shape[-1] ** 0.5 + 1e-6


def _sinusoids(count: int, width: int) -> torch.Tensor:
    angles = torch.arange(count)[:, None] / 10000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], dim=1)


def _ratio_features(count: int) -> torch.Tensor:
    """Soft steps at every tenth, signed from a ratio of 1, so that an example teaches its neighbours."""
    ratios = torch.arange(count)[:, None] / RATIO_ROWS_PER_UNIT
    knots = torch.arange(0.45, 1.6, _RATIO_KNOT_STEP)
    steps = torch.sigmoid((ratios - knots) * 3 / _RATIO_KNOT_STEP) - (knots < 1).float()
    return torch.cat([torch.ones(count, 1), steps], dim=1) / 2
