"""The length signals as PyTorch layers. Each is a residual that starts at zero."""

import torch
from torch import nn

from subfit.engine.signals import RATIO_ROWS_PER_UNIT, Signal

_INNER_WIDTH = 128
_RATIO_KNOT_STEP = 0.1
# Few weights must learn much here, so one step moves them this many times further than the rest.
_PACE = 8.0


class SignalLayer(nn.Module):
    """A table that is a learned mixture of fixed features: `basis` is [rows, features]."""

    def __init__(self, basis: torch.Tensor, width: int, size: float) -> None:
        """`size` is that of the values in the stack's input."""
        super().__init__()
        self.basis = nn.Buffer(nn.functional.pad(basis, (0, 0, 1, 0)), persistent=False)
        self.mixture = nn.Parameter(torch.zeros(basis.shape[1], width))
        self.size = size

    def tensors(self) -> dict[str, torch.Tensor]:
        """As the adapter file holds them."""
        return {"table": self.basis @ self.mixture * (_PACE * self.size)}

    def go_on_from(self, tensors: dict[str, torch.Tensor]) -> None:
        """The inverse of `tensors`. The tolerance keeps the file's rounding from being magnified."""
        self.mixture.copy_(torch.linalg.pinv(self.basis, rtol=1e-3) @ tensors["table"] / (_PACE * self.size))

    def forward(self, x: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        return self.tensors()["table"][rows]


class EmbeddingLayer(SignalLayer):
    """Equation 4. The linear layer over the concatenation is a part for x plus a part for the length."""

    def __init__(self, lengths: int, width: int, size: float) -> None:
        super().__init__(torch.eye(lengths), _INNER_WIDTH, 1)
        self.mixture.data = _sinusoids(lengths, _INNER_WIDTH) / _PACE  # so that near lengths start alike
        self.up = nn.Parameter(torch.randn(_INNER_WIDTH, width) * 0.2 / width**0.5)
        self.down = nn.Parameter(torch.zeros(width, _INNER_WIDTH))
        self.input_size = size

    def tensors(self) -> dict[str, torch.Tensor]:
        return super().tensors() | {"up": self.up / self.input_size, "down": self.down * self.input_size}

    def go_on_from(self, tensors: dict[str, torch.Tensor]) -> None:
        super().go_on_from(tensors)
        self.up.copy_(tensors["up"] * self.input_size)
        self.down.copy_(tensors["down"] / self.input_size)

    def forward(self, x: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        tensors = self.tensors()
        return torch.relu(x @ tensors["up"].T + tensors["table"][rows]) @ tensors["down"].T


def signal_layer(signal: Signal, width: int, size: float) -> SignalLayer:
    lengths = signal.table_rows - 1
    if signal.kind == "embedding":
        return EmbeddingLayer(lengths, width, size)
    bases = {
        "source": torch.eye(lengths),
        "position": _sinusoids(lengths, _INNER_WIDTH) / _PACE,
        "ratio": _ratio_features(lengths),
    }
    return SignalLayer(bases[signal.kind], width, size)


def _sinusoids(count: int, width: int) -> torch.Tensor:
    angles = torch.arange(count)[:, None] / 10000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], dim=1)


def _ratio_features(count: int) -> torch.Tensor:
    """Soft steps at every tenth, signed from a ratio of 1, so that an example teaches its neighbours."""
    ratios = torch.arange(count)[:, None] / RATIO_ROWS_PER_UNIT
    knots = torch.arange(0.45, 1.6, _RATIO_KNOT_STEP)
    steps = torch.sigmoid((ratios - knots) * 3 / _RATIO_KNOT_STEP) - (knots < 1).float()
    return torch.cat([torch.ones(count, 1), steps], dim=1) / 2
