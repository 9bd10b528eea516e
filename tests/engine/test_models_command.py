from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from subfit.cli.models import app
from subfit.engine import choice, store
from subfit.errors import SubfitError


@pytest.fixture(autouse=True)
def cutter_loads(monkeypatch):
    loads = []

    def load(progress):
        loads.append(progress)
        return SimpleNamespace(signature="tiny")

    monkeypatch.setattr("subfit.fitting.cutter.model.load_cutter", load)
    return loads


def models(*arguments):
    return " ".join(CliRunner().invoke(app, arguments, catch_exceptions=False).output.split())


def test_pull_list_remove(hub, tiny):
    hub.models["google-t5/t5-small"] = tiny("t5")[0]
    assert "No models are stored" in models("list")
    assert "It now translates en to fr" in models(
        "pull", "t5-small", "--from", "en", "--to", "fr", "--device", "cpu"
    )
    assert "google-t5/t5-small c0ffee00 int8 0 MB Apache 2.0 en-fr" in models("list")
    assert "t5-base Apache 2.0 google-t5/t5-small Apache 2.0 in use" in models(
        "list", "--from", "en", "--to", "fr"
    )
    assert "Removed t5-small" in models("remove", "t5-small")
    assert (store.entries(), choice.remembered()) == ([], {})


def test_pull_alone_stores_what_compress_needs(cutter_loads):
    assert "Stored the cutter, tiny" in models("pull")
    assert len(cutter_loads) == 1


def test_a_pair_cannot_be_given_a_model_that_lacks_it(tiny):
    with pytest.raises(SubfitError, match="does not translate en to es"):
        models("pull", str(tiny("t5")[0]), "--from", "en", "--to", "es")
    assert choice.remembered() == {}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pull --to de", "both --from and --to"),
        ("remove t5-base", "one stored model"),
    ],
)
def test_bad_usage(arguments, message):
    with pytest.raises(SubfitError, match=message):
        models(*arguments.split())
