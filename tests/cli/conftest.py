import sys
from types import SimpleNamespace

import pytest

import subfit.fitting
from subfit.cli.app import main
from subfit.fitting.results import Fitted, Flag, SentenceResult

FILM = """\
1
00:00:01,000 --> 00:00:04,000
The garden is behind the house.

2
00:00:05,000 --> 00:00:07,000
It is really very quiet there in the evening.
"""


class FakePipeline:
    """Drops two words, shouts when translating, and flags the first cue."""

    def __init__(self):
        self.calls = []
        self.meanwhile = lambda: None

    def compress(self, cues, lang, limits, options, progress, **_):
        self.calls.append(lang)
        self.meanwhile()
        progress.update("Fitting", 1, 2)
        texts = tuple(cue.text.replace("really very ", "") for cue in cues)
        flag = Flag("risky", f"Check {cues[0].text}")
        sentence = SentenceResult((0,), cues[0].text, "full", texts[0], 51, 0.6, ("very",), ("alt",), (flag,))
        return Fitted(texts, (sentence,), {"cutter": "fake"})

    def translate(self, cues, source_lang, target_lang, limits, options, progress, **_):
        fitted = self.compress(cues, (source_lang, target_lang, options), limits, options, progress)
        return Fitted(
            tuple(text.upper() for text in fitted.texts), fitted.sentences, {"translator": "fake"}, 4
        )


@pytest.fixture
def pipeline(monkeypatch):
    fake = FakePipeline()
    monkeypatch.setitem(sys.modules, "subfit.fitting.pipeline", fake)
    monkeypatch.setattr(subfit.fitting, "pipeline", fake, raising=False)
    return fake


@pytest.fixture
def film(tmp_path, monkeypatch, pipeline):
    """film.srt, alone in the working folder, with an empty cache."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("LC_ALL", "C")
    (folder / "film.srt").write_text(FILM)
    return folder / "film.srt"


@pytest.fixture
def run(film, capsys):
    def run_command(command):
        with pytest.raises(SystemExit) as stop:
            main(command.split())
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return run_command
