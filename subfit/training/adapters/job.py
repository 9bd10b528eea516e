"""What `subfit train` does."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from subfit.engine import choice
from subfit.engine.adapter import Adapter, Pair
from subfit.engine.prepare import PRECISIONS
from subfit.engine.signals import Count, Kind, Signal
from subfit.errors import SubfitError
from subfit.fitting.options import Options
from subfit.progress import SILENT, Progress
from subfit.training.adapters.corpus import reverse
from subfit.training.adapters.saving import card_path
from subfit.training.adapters.self_training import self_taught
from subfit.training.adapters.settings import Settings
from subfit.training.adapters.trainer import train
from subfit.training.adapters.user_data import read_data

_RATE_WHEN_GOING_ON = 5e-4  # low enough to keep most of what the adapter knows


class Design(NamedTuple):
    """What the user chose for a new adapter."""

    kind: Kind | None = None
    counted: Count | None = None
    rank: int | None = None


def settings_for(
    pair: Pair,
    model: str | None,
    start: str | None,
    design: Design,
    epochs: float,
    device: str,
    progress: Progress,
) -> Settings:
    """Training goes on from the adapter that the model would use, unless a new one is described."""
    if any(design) and start not in (None, choice.NO_ADAPTER):
        raise SubfitError(
            "An adapter keeps its signal and rank. Leave out --start, or --signal, --count and --rank."
        )
    name = choice.named(*pair, model, start) or choice.choose(*pair, None, PRECISIONS["cpu"], progress).name
    if adapter := None if any(design) else choice.adapter_for(name, *pair, start):
        progress.say(f"Going on from the adapter {adapter.path.name}.")
        return Settings(name, epochs=epochs, rate=_RATE_WHEN_GOING_ON, start=adapter.path, device=device)
    signal = Signal(design.kind or Signal.kind, design.counted or Signal.count)
    return Settings(
        name, (signal,), Settings.rank if design.rank is None else design.rank, epochs, device=device
    )


def train_on_files(
    paths: Sequence[Path],
    pair: Pair,
    settings: Settings,
    output: Path,
    *,
    both_ways: bool = False,
    force: bool = False,
    progress: Progress = SILENT,
) -> Adapter:
    _check_output(output, force)
    examples, alone = read_data(paths, pair, progress)
    if both_ways:
        examples += reverse(examples)
    if alone:
        options = Options(settings.model, device=settings.device, adapter=str(settings.start or "none"))
        examples += self_taught(alone, pair, options, progress)
    return train(examples, settings, output, progress)


def _check_output(output: Path, force: bool) -> None:
    if output.suffix != ".safetensors":
        raise SubfitError(f"An adapter's name ends in .safetensors; {output} does not.")
    if not output.parent.is_dir():
        raise SubfitError(f"There is no folder {output.parent}; create it first.")
    for path in (output, card_path(output)):
        if path.exists() and not force:
            raise SubfitError(f"{path} exists. Choose another name with -o, or replace it with --force.")
