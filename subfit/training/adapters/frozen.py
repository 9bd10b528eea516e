"""A frozen layer in int8, which doubles the speed of its products on a processor without bfloat16."""

from typing import Any

import torch
from torch import nn

_WEIGHT_LEVELS = 63  # with 127, the sum of two products could overflow on a processor without VNNI
_LEVELS, _ZERO = 127, 128


def run_in_int8(layer: nn.Linear) -> None:
    """Both forwards and backwards. The layer's weights get no gradient."""
    products = _Product(layer.weight.detach()), _Product(layer.weight.detach().T.contiguous())

    def forward(x: torch.Tensor) -> torch.Tensor:
        y = _Both.apply(x, *products)
        return y if layer.bias is None else y + layer.bias

    layer.forward = forward  # type: ignore[method-assign, assignment]


class _Product:
    """x @ weight.T, with a scale for each row of either."""

    def __init__(self, weight: torch.Tensor) -> None:
        self._scales = _peaks(weight)[:, 0] / _WEIGHT_LEVELS
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        codes = (weight / self._scales[:, None]).round().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(codes, None)

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        rows = x.reshape(-1, x.shape[-1])
        steps = _peaks(rows) / _LEVELS
        codes = torch.addcmul(torch.tensor(_ZERO + 0.5), rows, 1 / steps).to(torch.uint8)
        weight = (self._packed, self._scales, self._zeros, None)
        y = torch.ops.onednn.qlinear_pointwise(codes, 1.0, _ZERO, *weight, 1.0, 0, x.dtype, "none", [], "")
        return y.mul_(steps).view(*x.shape[:-1], -1)


class _Both(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: torch.Tensor, forwards: _Product, backwards: _Product) -> torch.Tensor:
        context.backwards = backwards
        return forwards(x)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return context.backwards(gradient), None, None


def _peaks(rows: torch.Tensor) -> torch.Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-30)
