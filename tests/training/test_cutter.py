import numpy as np
import pytest
import torch

from subfit.fitting.cutter import heads
from subfit.fitting.cutter.inputs import encode_change
from subfit.fitting.cutter.model import load_cutter
from subfit.text.words import tokenize
from subfit.training.cutter import Stage, train_stage
from subfit.training.cutter_data import CutterData
from subfit.training.cutter_model import CutterModel, base_pieces
from subfit.training.judgements import judged_groups
from subfit.training.marks import parse_marked
from subfit.training.weights import write_weights
from subfit.training.wordings import shorter_wordings

SOURCE, SOUND, BROKEN = "We really rowed home", "We rowed home", "We really home"


@pytest.fixture(scope="module")
def data(parse):
    tree = parse(SOURCE, "PRON:3:nsubj ADV:3:advmod FINITE:0:root ADV:3:advmod")
    judged = judged_groups([["en", SOURCE, SOUND, "same"], ["en", SOURCE, BROKEN, "broken"]])
    return CutterData([tree] * 40, [parse_marked("en", "We {1 really} rowed home")] * 4, judged * 4, [], [])


def test_training_learns_resumes_and_runs_the_same_in_onnx(data, tmp_path, monkeypatch):
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "store"))
    torch.manual_seed(0)
    stage = Stage(30, 1e-3, dict.fromkeys(["syntax", "marks", "made-up", "judged", "safety"], 1))
    first = CutterModel(base_pieces())
    before = first.eval().marks_loss(data.marked).item()
    train_stage(first, data, stage, tmp_path / "stage.pt")
    model = CutterModel(first.pieces)
    train_stage(model, data, stage, tmp_path / "stage.pt")
    assert model.eval().marks_loss(data.marked).item() == first.eval().marks_loss(data.marked).item() < before

    write_weights(model, shorter_wordings(data.marked, data.judged, [], []), tmp_path / "cutter.safetensors")
    [verdict] = load_cutter(weights=tmp_path / "cutter.safetensors").judge([(SOURCE, BROKEN)], "en")
    change = encode_change(tokenize(SOURCE, "en"), tokenize(BROKEN, "en"), model.pieces)
    expected = heads.verdict_scores(model.heads, *model.states([change])).softmax(-1)[0].detach().numpy()
    assert np.array(list(vars(verdict).values())) == pytest.approx(expected, abs=0.03)
