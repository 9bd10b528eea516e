import itertools
import shutil

import pytest
from huggingface_hub import constants

from subfit.engine import catalog, choice, shipped
from subfit.engine.hub import RefusedError
from subfit.errors import SubfitError

OPUS, T5_BASE = "Helsinki-NLP/opus-mt-en-de", "google-t5/t5-base"


@pytest.fixture(autouse=True)
def no_shipped_adapter(monkeypatch, tmp_path):
    """The hub of these tests has a tiny model under t5-base's name."""
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)


def obtain(news, model=None):
    return choice.obtain_for_pair("en", "de", model, None, "int8", news)


def test_every_main_pair_has_a_model_that_allows_commercial_use():
    for pair in itertools.permutations(
        ["en", "de", "fr", "es", "it", "nl", "ro", "pt", "pl", "ru", "tr", "ar", "zh", "ja", "ko"], 2
    ):
        ranked = catalog.ranked(*pair)
        assert ranked and not any("NC" in model.licence for model in ranked)
    assert [model.id for model in catalog.ranked("en-US", "de")][:3] == [OPUS, T5_BASE, "google-t5/t5-small"]
    assert [model.short_name for model in catalog.ranked("en", "ja")] == ["m2m100_418M"]


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_leads_to_the_next_model_and_the_pair_keeps_it(hub, tiny, news, status):
    hub.models = {OPUS: status, T5_BASE: tiny("t5")[0]}
    assert obtain(news).signature == f"{T5_BASE}@c0ffee00 int8"
    assert news.said == [f"The hub refused {OPUS}; trying {T5_BASE}."]
    hub.models[OPUS], hub.requests[:] = tiny("marian")[0], []
    assert (obtain(news).name, hub.requests) == (T5_BASE, [])
    assert obtain(news, "opus-mt-en-de").name == OPUS
    assert choice.remembered() == {"en-de": T5_BASE}
    choice.choose("en", "de", None, "int8", news)
    assert obtain(news).name == OPUS


def test_no_network_does_not_settle_on_a_worse_model(hub, news, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(SubfitError, match=f"Cannot download {OPUS}: the hub cannot be reached") as caught:
        obtain(news)
    assert not isinstance(caught.value, RefusedError)
    assert (news.said, choice.remembered()) == ([], {})


def test_all_refused(hub, news):
    with pytest.raises(SubfitError, match="refused every model for en to de"):
        obtain(news)


def test_only_needed_files_are_fetched_and_none_is_kept(hub, tiny, news, home, tmp_path):
    hub.models[OPUS] = shutil.copytree(tiny("marian")[0], tmp_path / "repository")
    (tmp_path / "repository/tf_model.h5").write_text("large")
    entry = obtain(news)
    fetched = {path.rpartition("/")[2] for path, _ in hub.requests if "/resolve/" in path}
    assert fetched == {
        "config.json",
        "source.spm",
        "target.spm",
        "model.safetensors",
        "vocab.json",
        "tokenizer_config.json",
    }
    size = (tmp_path / "repository/model.safetensors").stat().st_size
    assert (f"Downloading {OPUS}: model.safetensors", size, size) in news.updates
    assert news.updates[-1] == (f"Preparing {OPUS}", 4, 4)
    assert {path.parent for path in home.rglob("*") if path.is_file() and path.stat().st_size > 1000} == {
        entry.folder
    }
    assert not (tmp_path / "hub-cache").exists()


def test_nllb_says_that_it_is_non_commercial(hub, tiny, news):
    hub.models["facebook/nllb-200-distilled-600M"] = tiny("nllb")[0]
    obtain(news, "nllb-200-distilled-600M")
    assert "non-commercial" in news.said[0]
