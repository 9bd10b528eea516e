"""The exported graphs against transformers, step by step, while hypotheses fork, swap and die."""

import numpy as np
import pytest
import torch
from transformers import T5ForConditionalGeneration

from subfit.engine.decoder import BatchDecoder, Graphs, Head
from subfit.engine.prepare import prepare
from subfit.engine.signals import Steering
from subfit.engine.tokenizer import Tokenizer
from subfit.engine.vocabulary import Vocabulary
from subfit.progress import SILENT

KINDS = ["t5", "flan", "marian", "marian-separate", "m2m100", "nllb"]
TEXTS = ["the cat sees a green bird today , the dog likes the house .", "a dog .", "the bird likes a cat ?"]
# The parents of each step's rows: three sentences fork, the first finishes, and then the second.
PARENTS = [[0, 0, 1, 2, 2, 2], [1, 0, 0, 2, 2, 5, 3], [3, 4, 4, 6], [2, 0, 3, 3, 3], [4, 2, 3]]


def worst_error(entry, model, extra_steps):
    """The largest difference between our log probabilities and those of transformers."""
    tokenizer, allowed = Tokenizer.stored(entry, "en", "de"), Vocabulary.load(entry.folder).output_ids
    sources = [tokenizer.encode(text) for text in TEXTS]
    unsteered = Steering([], [], *np.zeros((2, len(TEXTS), 0)))
    decoder = BatchDecoder(
        Graphs(entry.folder, "cpu"), Head(entry.folder, tokenizer, "cpu"), sources, unsteered, 3
    )
    rows, ours, errors = [(source, tokenizer.opening) for source in sources], decoder.start(), []
    for parents in [*PARENTS, *[[0, 1, 2]] * extra_steps]:
        for (source, target), ids, log_probs in zip(rows, *ours, strict=True):
            with torch.no_grad():
                logits = model(torch.tensor([source]), decoder_input_ids=torch.tensor([target])).logits[0, -1]
            wanted = (logits - logits[allowed].logsumexp(0)).numpy()
            errors += [np.abs(log_probs - wanted[ids]).max(), wanted[allowed].max() - wanted[ids[0]]]
        tokens = np.array([ours.ids[parent, row % 3] for row, parent in enumerate(parents)])
        tokens[tokens == 1] = 5  # M2M100 in transformers gives its padding id no position
        rows = [
            (rows[parent][0], [*rows[parent][1], token])
            for parent, token in zip(parents, tokens, strict=True)
        ]
        ours = decoder.advance(np.array(parents), tokens)
    return max(errors)


@pytest.mark.parametrize("kind", KINDS)
def test_float_graphs_match_transformers(tiny, kind):
    folder, model = tiny(kind)
    assert worst_error(prepare(str(folder), "float32", SILENT), model, extra_steps=14) < 1e-4


@pytest.mark.parametrize("kind", KINDS)
def test_int8_graphs_stay_close(tiny, kind):
    folder, model = tiny(kind)
    assert worst_error(prepare(str(folder), "int8", SILENT), model, extra_steps=1) < 0.15


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("int8", 0.5)])
def test_real_t5_small(t5_small, precision, tolerance):
    model = T5ForConditionalGeneration.from_pretrained("google-t5/t5-small").eval()
    assert worst_error(t5_small(precision), model, extra_steps=0) < tolerance


def test_a_full_cache_grows_without_losing_the_past(tiny):
    folder, model = tiny("marian")
    entry = prepare(str(folder), "float32", SILENT)
    assert worst_error(entry, model, extra_steps=45) < 1e-4
