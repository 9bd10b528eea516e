"""Gets a translation model into the store."""

import itertools
import shutil
from functools import partial
from pathlib import Path

from subfit.engine import store
from subfit.engine.adapter import Adapter
from subfit.engine.hub import Files
from subfit.engine.vocabulary import PIECES_FILE, TARGET_PIECES_FILE
from subfit.progress import Progress

PRECISIONS = {"cpu": "int8", "cuda": "float32"}


def prepare(name: str, precision: str, progress: Progress, adapter: Adapter | None = None) -> store.Entry:
    variant = f"{precision}+{adapter.id}" if adapter else precision
    return store.obtain(name, variant, partial(_export, precision, adapter, progress), progress)


def _export(precision: str, adapter: Adapter | None, progress: Progress, files: Files, folder: Path) -> None:
    # Imported here because onnx is slow to load, and a stored model does not need it.
    from subfit.engine.checkpoints.families import read_checkpoint
    from subfit.engine.export.translation import write_translation_graphs

    checkpoint = read_checkpoint(files, adapter)
    network, vocabulary = checkpoint.network, checkpoint.vocabulary
    shutil.copyfile(checkpoint.pieces_file, folder / PIECES_FILE)
    if checkpoint.target_pieces_file != checkpoint.pieces_file:
        shutil.copyfile(checkpoint.target_pieces_file, folder / TARGET_PIECES_FILE)
    vocabulary.save(folder)
    task, done = f"Preparing {files.name}", itertools.count(1)
    total = len(network.encoder.layers) + len(network.decoder.layers)
    write_translation_graphs(
        checkpoint, folder, precision == "int8", lambda: progress.update(task, next(done), total)
    )
