"""Which adapter post-edits, and how it gets into the store."""

import shutil

import pytest

from subfit.engine import choice, shipped, store
from subfit.engine.editing import Editing
from subfit.training.adapters.settings import Settings
from subfit.training.adapters.trainer import train
from subfit.training.adapters.triplets import triplet
from tests.engine.test_models_command import cutter_loads, models  # noqa: F401

PAIR = ("en", "de")


def test_the_shipped_editor_gives_way_to_any_other_choice():
    assert choice.editor(*PAIR, None, None).editing == Editing()
    assert choice.editor(*PAIR, "t5-base", None) == choice.editor("en-GB", "de-CH", None, None)
    assert not choice.editor(*PAIR, "t5-small", None)
    assert not choice.editor(*PAIR, None, "none")
    assert not choice.editor("en", "fr", None, None)
    assert not shipped.adapter_for("google-t5/t5-base").editing


@pytest.fixture
def base(tiny, tmp_path, monkeypatch):
    """A copy of a tiny model, for which an editor ships."""
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    examples = [triplet(PAIR, "the cat", "a dog", "a cat")] * 4
    train(examples, Settings(str(tiny("t5")[0]), (), 2, editing=Editing()), tmp_path / "a.editor.safetensors")
    return str(shutil.copytree(tiny("t5")[0], tmp_path / "copy"))


def test_pull_makes_the_editor_from_the_pairs_folder_and_outputs_are_then_redone(base):
    before = choice.editor_fingerprint(*PAIR, None, None)
    assert "Stored the post-editing model, copy@" in models(
        "pull", base, "--from", "en", "--to", "de", "--postedit"
    )
    assert (len(store.entries()), choice.editor_fingerprint(*PAIR, None, None) != before) == (2, True)
    assert "No post-editing model ships" in models("pull", base, "--from", "en", "--to", "fr", "--postedit")
