"""Write the trained cutter as small differences from its base model."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import save, save_file
from transformers import BertModel

from subfit.fitting.cutter.inputs import BASE
from subfit.training.cutter_model import CutterModel

FORMAT = "1"


def write_weights(model: CutterModel, wordings: Mapping[str, object], path: Path) -> None:
    base = BertModel.from_pretrained(BASE, add_pooling_layer=False).state_dict()
    tensors = {}
    for name, weight in model.named_parameters():
        if not name.startswith("bert."):
            tensors[name] = weight.detach().half().numpy()
        elif weight.requires_grad:
            name = name.removeprefix("bert.")
            tensors |= _packed(name, (weight.detach() - base[name]).numpy())
    metadata = {"format": FORMAT, "wordings": json.dumps(wordings, ensure_ascii=False, separators=(",", ":"))}
    digest = hashlib.sha256(save(tensors) + metadata["wordings"].encode()).hexdigest()
    save_file(tensors, path, metadata | {"id": digest[:12]})


def _packed(name: str, difference: np.ndarray) -> dict[str, np.ndarray]:
    if difference.ndim == 1:
        return {name: difference.astype(np.float16)}
    # Differences are small beside the weights, so 63 steps are plenty, and the file compresses well.
    scale = np.maximum(np.abs(difference).max(1), 1e-9) / 31
    return {name: np.round(difference / scale[:, None]).astype(np.int8), name + ".scale": scale}
