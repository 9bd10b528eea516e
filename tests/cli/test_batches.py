import json
import shutil
from pathlib import Path

import pytest

import subfit

FRENCH = (
    "1\n00:00:01,000 --> 00:00:09,000\nLe jardin est derrière la maison, et il y fait très calme le soir.\n"
)


@pytest.fixture
def season(film):
    shutil.copy(film, "pilot.srt")


def pairs(pipeline):
    return [call[:2] for call in pipeline.calls]


@pytest.mark.parametrize("targets", ["--to de,it", "--to de --to it", "--to German,it --to de"])
def test_a_season_goes_language_by_language_with_one_summary(run, season, pipeline, targets):
    Path("guest.srt").write_text(FRENCH, encoding="utf-8")
    result = run(f"translate . {targets}")
    assert pairs(pipeline) == [(source, to) for to in ("de", "it") for source in ("en", "en", "fr")]
    assert (result.code, result.out.count("Fit after"), len(list(Path().glob("*.it.srt")))) == (0, 1, 3)


def test_a_rerun_after_an_interruption_does_only_the_rest(run, season, pipeline):
    def interrupt():
        if len(pipeline.calls) == 3:
            raise KeyboardInterrupt

    pipeline.meanwhile = interrupt
    assert run("translate . --to de,it").code == 130
    result = run("translate . --to de,it")
    assert (result.code, result.out.count("up to date"), pairs(pipeline)[3:]) == (0, 2, [("en", "it")] * 2)


def test_a_failure_names_its_language_and_stops_nothing(run):
    result = run("translate film.srt --to en,de --report r.json")
    [failure] = json.loads(Path("r.json").read_text())["failures"]
    assert (result.code, failure["target_lang"], Path("film.de.srt").exists()) == (2, "en", True)


def test_the_python_api_runs_batches_with_overall_progress(season):
    class Overall(subfit.Progress):
        def update(self, task, done, total):
            if task == "Files":
                steps.append((done, total))

    steps = []
    Path("bad.srt").write_text("nothing")
    outcomes = subfit.run_batch("translate", ".", target_lang=["de", "it"], progress=Overall())
    assert [type(outcome) for outcome in outcomes] == [subfit.Failure, subfit.Report, subfit.Report] * 2
    assert steps == [(done, 6) for done in range(7)]
    with pytest.raises(TypeError, match="speed"):
        subfit.run_batch("check", ["film.srt"], speed=3)
    with pytest.raises(subfit.SubfitError, match="run_batch"):
        subfit.translate("film.srt", target_lang="de,it")
