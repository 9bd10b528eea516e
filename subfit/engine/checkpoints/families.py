"""Picks the reader for a translation checkpoint."""

from subfit.engine.adapter import Adapter
from subfit.engine.checkpoints.adapted import merged, with_signals
from subfit.engine.checkpoints.checkpoint import Checkpoint
from subfit.engine.checkpoints.m2m100 import read_m2m100
from subfit.engine.checkpoints.marian import read_marian
from subfit.engine.checkpoints.t5 import read_t5
from subfit.engine.checkpoints.weights import read_json, read_weights
from subfit.engine.hub import Files
from subfit.errors import SubfitError

_READERS = {"t5": read_t5, "marian": read_marian, "m2m_100": read_m2m100}


def read_checkpoint(files: Files, adapter: Adapter | None = None) -> Checkpoint:
    try:
        config = read_json(files.first("config.json"))
        if (family := config["model_type"]) not in _READERS:
            raise SubfitError(f"{files.name} is a {family} model. Use a T5, Marian, M2M100 or NLLB model.")
        weights = read_weights(files)
        if adapter is None:
            return _READERS[family](files, config, weights)
        if not adapter.is_for(weights.tensors):
            raise SubfitError(
                f"The adapter {adapter.path.name} was trained on {adapter.base}, and {files.name} has other "
                "weights. Give that model with --model, or use --adapter none."
            )
        return with_signals(_READERS[family](files, config, merged(weights, adapter)), adapter)
    except (LookupError, ValueError, TypeError, RuntimeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
        raise SubfitError(f"Cannot read the model {files.name}: {cause}. Get a fresh copy of it.") from error
