"""The training loop. It saves its state as it goes, and the same call resumes from there."""

import hashlib
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import torch
from huggingface_hub import constants

from subfit.engine import catalog
from subfit.engine.adapter import Adapter, read_adapter
from subfit.engine.checkpoints.families import read_checkpoint
from subfit.engine.hub import files_of
from subfit.errors import SubfitError
from subfit.progress import SILENT, Progress
from subfit.training.adapters.batches import MAX_TOKENS, Encoded, collate, encode, plan
from subfit.training.adapters.model import AdaptedModel
from subfit.training.adapters.saving import Run, save_adapter, save_state
from subfit.training.adapters.settings import Example, Settings

_WARM_UP_STEPS = 20
_SAVE_EVERY_S = 60
_LEAST_SIGNAL_RATE = 1.5e-3


def train(
    examples: Sequence[Example], settings: Settings, output: Path, progress: Progress = SILENT
) -> Adapter:
    """Writes the adapter to `output`, and its model card beside it."""
    start = read_adapter(settings.start) if settings.start else None
    if start:
        rank = next(len(tensor) for name, tensor in start.tensors().items() if name.endswith(".a"))
        settings = replace(settings, signals=start.signals, rank=rank, editing=start.editing)
    files = files_of(catalog.resolve(settings.model), Path(constants.HF_HUB_CACHE), progress)
    checkpoint = read_checkpoint(files, start)
    pairs = sorted(
        {(one.source_lang, one.target_lang) for one in examples} | set(start.pairs if start else ())
    )
    vocabulary = checkpoint.vocabulary.adapted(pairs, settings.signals, settings.editing)
    checkpoint = replace(checkpoint, vocabulary=vocabulary)
    encoded = encode(files.name, checkpoint, examples)
    if not encoded:
        raise SubfitError(
            f"There is nothing to train on. Give pairs of sentences of up to {MAX_TOKENS} tokens."
        )
    kept = sum(one.opening < len(one.target) - 1 for one in encoded)
    if kept < len(examples):
        progress.say(f"Left out {len(examples) - kept:,} pairs that are too long or cannot be spelt.")

    device, dtype = _hardware(settings.device)
    progress.say(f"Training on {kept:,} pairs, on the {'GPU' if device == 'cuda' else 'CPU'}.")
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # the gradients of unlikely tokens are that small, and slow
    folder = files.first("config.json").parent
    model = AdaptedModel(folder, checkpoint.network, settings.signals, settings.rank, dtype)
    if (device, dtype) == ("cpu", torch.float32) and torch.cpu._is_avx2_supported():
        model.use_int8()
    if start:
        model.go_on_from({name: torch.from_numpy(tensor) for name, tensor in start.tensors().items()})
    state = output.with_name(f"{output.name}.checkpoint")
    key = hashlib.sha256(
        repr((replace(settings, device=""), start and start.id, examples)).encode()
    ).hexdigest()
    losses = _optimise(model.to(device), encoded, settings, state, key, progress)
    save_adapter(model.tensors(), files, Run(settings, pairs, examples, losses), output)
    state.unlink(missing_ok=True)
    return read_adapter(output)


def _optimise(
    model: AdaptedModel,
    examples: list[Encoded],
    settings: Settings,
    state: Path,
    key: str,
    progress: Progress,
) -> list[float]:
    """Gives the loss of each step. A saved `state` counts only if it has this `key`."""
    steps, trained = plan(examples, settings.epochs, random.Random(0)), model.trained()
    optimizer = _optimizer(trained, settings)
    device, losses = model.base.device.type, []
    if state.exists() and (saved := torch.load(state, device))["key"] == key:
        model.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        losses = saved["losses"]
        progress.say(f"Resuming at step {len(losses):,} of {len(steps):,}.")
    saved_at = time.monotonic()
    for step in range(len(losses), len(steps)):
        falling = (1 - step / len(steps)) / max(settings.decay_share, 1e-9)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min((step + 1) / _WARM_UP_STEPS, 1, falling)
        batch = collate(steps[step], settings.unlabelled_share, random.Random(step)).to(device)
        losses.append(model.backward(batch))
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        progress.update("Training", step + 1, len(steps))
        if time.monotonic() - saved_at >= _SAVE_EVERY_S:
            save_state(
                {"key": key, "weights": trained, "optimizer": optimizer.state_dict(), "losses": losses}, state
            )
            progress.say(f"Step {step + 1:,} of {len(steps):,}: loss {fmean(losses[-50:]):.3f}; saved.")
            saved_at = time.monotonic()
    return losses


def _optimizer(trained: dict[str, torch.nn.Parameter], settings: Settings) -> torch.optim.Optimizer:
    signals = [weight for name, weight in trained.items() if name.startswith("signals.")]
    changes = [weight for name, weight in trained.items() if not name.startswith("signals.")]
    groups = [
        {"params": changes, "peak": settings.rate, "weight_decay": settings.weight_decay},
        {"params": signals, "peak": max(settings.rate, _LEAST_SIGNAL_RATE), "weight_decay": 0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _hardware(wanted: str) -> tuple[str, torch.dtype]:
    """bfloat16 is several times faster where the hardware has it, and far slower where it is emulated."""
    if wanted != "cpu" and torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported(
            including_emulation=False
        ) else torch.float32
    if wanted == "cuda":
        raise SubfitError("Cannot use --device cuda: PyTorch finds no GPU. Use --device cpu.")
    return "cpu", torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
