from random import Random

import numpy as np
import pytest
import torch

from subfit.engine.checkpoints.families import read_checkpoint
from subfit.engine.decoder import BatchDecoder
from subfit.engine.editing import Editing
from subfit.engine.hub import FolderFiles
from subfit.engine.prepare import prepare
from subfit.engine.translator import Order, Search, Translator
from subfit.errors import SubfitError
from subfit.fitting import loaded
from subfit.fitting.options import Options
from subfit.progress import SILENT
from subfit.training.adapters.batches import collate, encode
from subfit.training.adapters.model import AdaptedModel
from subfit.training.adapters.settings import Settings
from subfit.training.adapters.trainer import train
from subfit.training.adapters.triplets import _near, balanced, triplet
from subfit.training.adapters.user_data import read_triplets

PAIR = ("en", "de")


@pytest.mark.parametrize(
    ("kind", "editing"), [("t5", Editing("apart", "chars")), ("marian", Editing("apart")), ("t5", Editing())]
)
def test_the_onnx_path_matches_pytorch_and_translate_refuses_it(tiny, examples, tmp_path, kind, editing):
    folder, path = tiny(kind)[0], tmp_path / "a.safetensors"
    triplets = [triplet(PAIR, one.source, one.target, one.target) for one in examples[:40]]
    adapter = train(triplets, Settings(str(folder), (), 4, rate=0.01, editing=editing), path)
    checkpoint = read_checkpoint(FolderFiles(folder), adapter)
    model = AdaptedModel(folder, checkpoint.network, (), 4, torch.float32)
    model.go_on_from({name: torch.from_numpy(tensor) for name, tensor in adapter.tensors().items()})
    [one] = encode("tiny", checkpoint, triplets[:1])
    assert (len(one.target) > len(triplets[0].target)) == (editing.units == "chars")
    with torch.no_grad():
        logits = model.logits(model(collate([one], 0, Random(0))))[0, 0]
    wanted = (logits - logits[checkpoint.vocabulary.output_ids].logsumexp(0)).numpy()

    editor = Translator(prepare(str(folder), "float32", SILENT, adapter), *PAIR)
    job = editor._job(Order(triplets[0].source), Search())
    ours = BatchDecoder(editor._graphs, editor._head, [job.ids], editor._steering([job]), 5).start()
    np.testing.assert_allclose(ours.log_probs[0], wanted[ours.ids[0]], atol=0.01)
    with pytest.raises(SubfitError, match="Use it with subfit postedit"):
        loaded.translator(*PAIR, Options(str(folder), adapter=str(path)), SILENT)


def test_a_synthetic_draft_keeps_few_of_the_round_trips_changes():
    text, trip = "a 1 b 2 c 3 d 4 e 5", "A 1 B 2 C 3 D 4 E 5"
    draft = _near(text, trip)
    assert (draft.lower(), sum(map(str.isupper, draft))) == (text, 3)
    assert _near(text, "") == ""


def test_real_triplets_are_oversampled():
    assert balanced(["a", "b"], [1, 2, 3]) == ["a", "b", "a", 1, 2, 3]
    assert balanced(["a", "b"], []) == ["a", "b"]


def test_triplets_come_from_three_columns_and_sound_text_from_other_files(tmp_path):
    (rows := tmp_path / "edits.tsv").write_text("A dog.\tEine Hund.\tEin Hund.\t0.3\n\n")
    (text := tmp_path / "sound.txt").write_text("Es regnet.\n")
    assert read_triplets([rows, text], PAIR) == (
        [triplet(PAIR, "A dog.", "Eine Hund.", "Ein Hund.")],
        ["Es regnet."],
    )
    rows.write_text("A dog.\tEin Hund.\n")
    with pytest.raises(SubfitError, match="line 1: give a source, a draft and its post-edit"):
        read_triplets([rows], PAIR)
