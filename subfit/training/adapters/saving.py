"""Writes an adapter with its model card, and the state of an unfinished run."""

import hashlib
import io
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch
from safetensors.numpy import save

from subfit.engine.adapter import FORMAT, METADATA_KEY, Pair, digest
from subfit.engine.checkpoints.weights import read_weights
from subfit.engine.hub import Files
from subfit.jobs.atomic import write_atomically
from subfit.training.adapters.settings import Example, Settings


@dataclass(frozen=True)
class Run:
    settings: Settings
    pairs: Sequence[Pair]
    examples: Sequence[Example]
    losses: Sequence[float]


def card_path(adapter: Path) -> Path:
    return adapter.with_name(f"{adapter.name}.md")


def save_state(state: dict, path: Path) -> None:
    content = io.BytesIO()
    torch.save(state, content)
    write_atomically(path, content.getvalue())


def save_adapter(tensors: dict[str, torch.Tensor], base: Files, run: Run, path: Path) -> None:
    arrays = {name: tensor.detach().half().cpu().contiguous().numpy() for name, tensor in tensors.items()}
    sample = min(name for name in arrays if name.endswith(".a")).removesuffix("a") + "weight"
    about = {
        "format": FORMAT,
        "base": Path(base.name).name
        if Path(base.name).is_absolute()
        else base.name,  # adapters get passed on
        "base_sample": [sample, digest(read_weights(base).tensors[sample])],
        "pairs": run.pairs,
        "signals": [vars(signal) for signal in run.settings.signals],
    }
    if run.settings.editing:
        about["editing"] = vars(run.settings.editing)
    about["id"] = hashlib.sha256(save(arrays, {METADATA_KEY: json.dumps(about)})).hexdigest()[:12]
    write_atomically(path, save(arrays, {METADATA_KEY: json.dumps(about)}))
    write_atomically(card_path(path), _card(path.name, about, run).encode())


def _card(name: str, about: dict, run: Run) -> str:
    settings, tenth = run.settings, max(len(run.losses) // 10, 1)
    first, last = fmean(run.losses[:tenth]), fmean(run.losses[-tenth:])
    counts = Counter(f"{example.source_lang} to {example.target_lang}" for example in run.examples)
    facts = {
        "Base model": f"{about['base']}, whose licence also applies",
        "Format": f"subfit adapter {FORMAT}, id {about['id']}",
        "Method": f"LoRA of rank {settings.rank}"
        + (f", from {settings.start.name}" if settings.start else ""),
        "Length signal": ", ".join(f"{one.kind} in {one.count}" for one in settings.signals) or "none",
        "Pairs": ", ".join(f"{count:,} {pair}" for pair, count in sorted(counts.items())),
        "Training": f"{settings.epochs:g} epochs, {len(run.losses):,} steps",
        "Training loss": f"{first:.2f} in the first tenth, {last:.2f} in the last",
    }
    if settings.editing:
        facts["Post-editing"] = ", ".join(f"{key}: {value}" for key, value in vars(settings.editing).items())
    rows = "".join(f"| {key} | {value} |\n" for key, value in facts.items())
    return (
        f"# {name}\n\nAn adapter for subfit. Use it with `--adapter {name}`.\n\n"
        f"| | |\n|---|---|\n{rows}\n"
        "Its quality has not been measured. It may repeat phrases of the text that it was trained on, "
        "so share it only where that text may go.\n"
    )
