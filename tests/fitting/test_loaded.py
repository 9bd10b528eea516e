import pytest

from subfit.engine import choice
from subfit.fitting import loaded
from subfit.fitting.options import Options
from subfit.progress import SILENT


class Loaded:
    def between(self, *_):
        return self


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(loaded, "_translators", {})
    monkeypatch.setattr(loaded, "load_translator", lambda *_: Loaded())


def translator(model=None):
    return loaded.translator("en", "de", Options(model), SILENT)


def test_a_translator_is_kept_until_its_pair_gets_another_model():
    first = translator()
    assert translator() is first
    choice._remember("en-de", "google-t5/t5-small")
    assert translator() is not first


def test_one_model_serves_several_languages_without_loading_again():
    assert translator("t5-small") is loaded.translator("en", "fr", Options("t5-small"), SILENT)


def test_another_store_loads_afresh(tmp_path, monkeypatch):
    first = translator()
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "other"))
    assert translator() is not first


def test_a_changed_folder_loads_afresh(tmp_path):
    first = translator(str(tmp_path))
    (tmp_path / "config.json").write_text("{}")
    assert translator(str(tmp_path)) is not first
