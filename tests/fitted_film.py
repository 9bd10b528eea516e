"""A small film, and a pipeline that lays it out for real but needs no model."""

import sys
from types import SimpleNamespace

import pytest

import subfit.fitting
from subfit.fitting.candidates import Candidate
from subfit.fitting.course import Wordings, fit
from subfit.text.wording import Wording

FILM = """\
1
00:00:01,000 --> 00:00:03,000
The old lighthouse is really very far away.

2
00:00:04,000 --> 00:00:07,000
- Is it <i>open</i>?
- No.

3
00:00:08,000 --> 00:00:10,000
We walked along the beach

4
00:00:10,100 --> 00:00:12,100
until the sun went down.

5
00:00:16,000 --> 00:00:19,000
[gulls crying]
NORA: No.

6
00:00:20,000 --> 00:00:21,000
Nobody wanted to go home that night.
"""
CUT, OPEN, NO, WALK, NORA, GULLS, HOME = range(7)  # its sentences


def _shorter(requests):
    cuts = [("really very ", 0.3), ("old ", 0.35), ("old lighthouse is really very", 0.9)]
    return [
        [
            Candidate(
                Wording(text.replace(words, "" if risk < 0.5 else "tower is")), risk, loses_content=True
            )
            for words, risk in cuts
            if words in text
        ]
        for text in (request.full.text for request in requests)
    ]


def _translate(cues, source_lang, lang, limits, options, progress, pins, **_):
    def full(sentences):
        return [
            Candidate(Wording(each.text.replace("beach", "beach" if lang == "en" else "Strand")))
            for each in sentences
        ]

    return fit(cues, Wordings(source_lang, lang, full, _shorter), limits, progress, pins)


@pytest.fixture
def film(tmp_path, monkeypatch):
    """film.srt, alone in the working folder, with an empty cache."""
    fake = SimpleNamespace(
        translate=_translate,
        compress=lambda cues, lang, *more, **named: _translate(cues, lang, lang, *more, **named),
    )
    monkeypatch.setitem(sys.modules, "subfit.fitting.pipeline", fake)
    monkeypatch.setattr(subfit.fitting, "pipeline", fake, raising=False)
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "cache"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    (tmp_path / "work" / "film.srt").write_text(FILM)
    return tmp_path / "work" / "film.srt"


@pytest.fixture
def output(film):
    return subfit.compress(film, lang="en").output


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
