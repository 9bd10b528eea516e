"""What `subfit train` does."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from subfit.engine import choice
from subfit.engine.adapter import Adapter, Pair
from subfit.engine.editing import Editing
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
from subfit.training.adapters.triplets import balanced, round_trips
from subfit.training.adapters.user_data import read_data, read_triplets

_RATE_WHEN_GOING_ON = 3e-4  # low enough to keep most of what the adapter knows


class Design(NamedTuple):
    """What the user chose for a new adapter."""

    kind: Kind | None = None
    counted: Count | None = None
    rank: int | None = None
    editing: Editing | None = None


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
        raise SubfitError("An adapter keeps its design. Leave out --start, or the options for a new one.")
    if design.editing and (design.kind or design.counted):
        raise SubfitError("A post-editing adapter has no length signal. Leave out --signal and --count.")
    name = choice.named(*pair, model, start) or choice.choose(*pair, None, PRECISIONS["cpu"], progress).name
    if adapter := None if any(design) else choice.adapter_for(name, *pair, start):
        progress.say(f"Going on from the adapter {adapter.path.name}.")
        settings = Settings(name, epochs=epochs, device=device, editing=adapter.editing)
        return replace(settings, rate=_RATE_WHEN_GOING_ON, start=adapter.path)
    signals = () if design.editing else (Signal(design.kind or Signal.kind, design.counted or Signal.count),)
    rank = Settings.rank if design.rank is None else design.rank
    return Settings(name, signals, rank, epochs, device=device, editing=design.editing)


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
    if settings.editing:
        if both_ways:
            raise SubfitError("A post-edit has no reverse. Leave out --both-ways.")
        real, alone = read_triplets(paths, pair)
        synthetic = round_trips(alone, pair, settings.model, settings.device, progress) if alone else []
        return train(balanced(real, synthetic), settings, output, progress)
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
