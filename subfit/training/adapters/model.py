"""A frozen translation model with LoRA on every layer, and length signals."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from peft.helpers import disable_input_dtype_casting
from peft.tuners.lora import LoraLayer
from torch import nn

from subfit.engine.network import EncoderDecoder
from subfit.engine.signals import Signal
from subfit.training.adapters.batches import IGNORED, Batch
from subfit.training.adapters.frozen import run_in_int8
from subfit.training.adapters.signal_layers import signal_layer, size_of

_NAME = "default"
# A layer's change is scaled by the size of its weights, which differ a hundredfold within T5.
_CHANGE_SCALE = 40
_LOGIT_ROWS = 128  # at once; a whole batch's logits would fall out of the processor's cache


class AdaptedModel(nn.Module):
    def __init__(
        self, folder: Path, network: EncoderDecoder, signals: Sequence[Signal], rank: int, dtype: torch.dtype
    ) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        base = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            folder, dtype=dtype, attn_implementation="eager"
        )
        names = [name for name, layer in base.named_modules() if isinstance(layer, nn.Linear) and "." in name]
        self.base: Any = peft.inject_adapter_in_model(peft.LoraConfig(r=rank, target_modules=names), base)
        for layer in self._loras().values():
            layer.scaling[_NAME] = _CHANGE_SCALE * layer.weight.float().std().item()
            layer.lora_A.float()
            layer.lora_B.float()
        head = network.head  # ours, since some checkpoints hold a wrong one
        self._head = nn.Buffer(torch.tensor(head.weight * network.head_scale).to(dtype))
        self._head_bias = None if head.bias is None else nn.Buffer(torch.tensor(head.bias).to(dtype))
        self.signals: Any = nn.ModuleList(
            signal_layer(signal, network.head.weight.shape[1]) for signal in signals
        )
        self._rows: list[torch.Tensor] = []
        for in_source, stack in ((True, base.get_encoder()), (False, base.get_decoder())):
            if numbers := [n for n, signal in enumerate(signals) if signal.is_in_source == in_source]:
                layers = next(child for child in stack.children() if isinstance(child, nn.ModuleList))
                for block in layers:
                    block.register_forward_pre_hook(partial(self._add_signals, numbers, block is layers[0]))
        self.eval()  # without dropout: runs are too short to overfit

    def use_int8(self) -> None:
        for layer in self._loras().values():
            run_in_int8(layer.base_layer)

    def forward(self, batch: Batch) -> torch.Tensor:
        """The decoder's last states, [batch, steps, width]."""
        self._rows, encoder, decoder = batch.rows, self.base.get_encoder(), self.base.get_decoder()
        with disable_input_dtype_casting(self.base):
            source = encoder(batch.source, batch.bias.to(self._head.dtype)).last_hidden_state
            return decoder(
                batch.given, encoder_hidden_states=source, encoder_attention_mask=batch.mask, use_cache=False
            ).last_hidden_state

    def logits(self, states: torch.Tensor) -> torch.Tensor:
        return nn.functional.linear(states.to(self._head.dtype), self._head, self._head_bias)

    def backward(self, batch: Batch) -> float:
        """Adds the gradients of the mean loss per token, and gives that loss."""
        dtype, counted = self._head.dtype, batch.wanted != IGNORED
        with torch.autocast(self._head.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
            states, wanted = self(batch)[counted], batch.wanted[counted]
        ends, total = states.detach().requires_grad_(), 0.0
        for some, ids in zip(ends.split(_LOGIT_ROWS), wanted.split(_LOGIT_ROWS), strict=True):
            loss = nn.functional.cross_entropy(self.logits(some).float(), ids, reduction="sum") / len(wanted)
            loss.backward()
            total += loss.item()
        states.backward(ends.grad)
        return total

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def tensors(self) -> dict[str, torch.Tensor]:
        """As the adapter file holds them."""
        tensors = {
            f"signal.{number}.{name}": tensor
            for number, layer in enumerate(self.signals)
            for name, tensor in layer.tensors().items()
        }
        for name, lora in self._loras().items():
            tensors[f"{name}.a"] = lora.lora_A[_NAME].weight
            tensors[f"{name}.b"] = lora.lora_B[_NAME].weight * lora.scaling[_NAME]
        return tensors

    @torch.no_grad()
    def go_on_from(self, tensors: dict[str, torch.Tensor]) -> None:
        """The inverse of `tensors`."""
        for number, layer in enumerate(self.signals):
            layer.go_on_from({name: tensors[f"signal.{number}.{name}"] for name in layer.tensors()})
        for name, lora in self._loras().items():
            lora.lora_A[_NAME].weight.copy_(tensors[f"{name}.a"])
            lora.lora_B[_NAME].weight.copy_(tensors[f"{name}.b"] / lora.scaling[_NAME])

    def _loras(self) -> dict[str, Any]:
        return {name: layer for name, layer in self.base.named_modules() if isinstance(layer, LoraLayer)}

    def _add_signals(self, numbers: list[int], is_first: bool, _: nn.Module, inputs: tuple) -> tuple:
        """As `subfit.engine.network.SignalTable` describes."""
        x, *others = inputs
        if is_first:
            self._added = torch.stack([self.signals[n](x, self._rows[n]).to(x.dtype) for n in numbers]).sum(0)
        return (torch.addcmul(x, self._added, size_of(x).to(x.dtype)), *others)
