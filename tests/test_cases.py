"""The third-party files, judged as the benchmark judges them."""

import importlib
from contextlib import suppress
from pathlib import Path

import pytest

from subfit.errors import SubfitError
from subfit.subtitles.document import read


@pytest.fixture
def files(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    return importlib.import_module("files")


@pytest.mark.parametrize("number", range(36))
def test_hard_case(files, shared, tmp_path, number):
    case = files.cases.cases_in(shared / "subtitles" / "cases")[number]
    for run in files.commands(case, tmp_path):
        files.cases.judge(case, run)


def test_small_files_round_trip_and_convert(files, shared):
    documents = {}
    for path in files.subtitle_files(shared / "subtitles"):
        with suppress(SubfitError):
            documents |= {path: read(path)} if path.stat().st_size < 7000 else {}
    assert len(documents) > 120
    assert [
        path for path, each in documents.items() if not (files.round_trips(each) and files.converts(each))
    ] == []


def test_webvtt_cue_text_agrees_with_the_expected_trees(files, shared):
    agreements = list(files.tree_agreements(shared / "subtitles/formats/wpt-webvtt/cue-parsing"))
    assert agreements == [True] * 77


def test_sbv_under_an_srt_name_is_named(shared):
    with pytest.raises(SubfitError, match=r"line 1 .* SBV"):
        read(shared / "subtitles/real/hf-course-03-what-is-transfer-learning/fr.srt")
