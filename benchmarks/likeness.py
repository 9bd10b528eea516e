"""An embedding metric, in place of RUSE: the cosine between a result and its reference."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import correlation, fmean

import torch
from transformers import AutoModel, AutoTokenizer

from subfit.fitting.cutter.inputs import BASE
from subfit.training.corpora import read_rows

_vectors: dict[str, torch.Tensor] = {}


@cache
def _model():
    return AutoTokenizer.from_pretrained(BASE), AutoModel.from_pretrained(BASE).eval()


@torch.no_grad()
def cosines(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    (tokenizer, model), new = _model(), sorted({*texts, *references} - set(_vectors), key=len)
    for start in range(0, len(new), 32):
        batch = tokenizer(new[start : start + 32], padding=True, truncation=True, return_tensors="pt")
        sums = (model(**batch).last_hidden_state * batch.attention_mask[..., None]).sum(1)
        _vectors.update(zip(new[start:], torch.nn.functional.normalize(sums), strict=False))
    return [float(_vectors[a] @ _vectors[b]) for a, b in zip(texts, references, strict=True)]


def agreement_with_experts(shared: Path) -> tuple[float, float]:
    """Pearson's r with MQM ratings of machine translations of talks: by segment, and by system."""
    rows = read_rows(shared / "data/measure-only/mqm_ted/en-de.tsv.gz")
    references = {row[4]: row[1] for row in rows if row[3] == "ref"}
    rows = [row for row in rows if row[3] != "ref"]
    ours = cosines([row[1] for row in rows], [references[row[4]] for row in rows])
    systems = defaultdict(list)
    for row, score in zip(rows, ours, strict=True):
        systems[row[3]].append((score, float(row[2])))
    means = [[fmean(side) for side in zip(*scores, strict=True)] for scores in systems.values()]
    return correlation(ours, [float(row[2]) for row in rows]), correlation(*zip(*means, strict=True))
