"""The real pipeline on t5-base, with the adapter that ships."""

import pytest

import subfit
from subfit.engine.translator import Aim, Order, Search
from subfit.fitting import loaded
from subfit.fitting.options import Options
from subfit.progress import SILENT

MODEL = {"model": "t5-base", "device": "cpu"}

pytestmark = pytest.mark.usefixtures("fresh_store")


@pytest.fixture
def run(tmp_path):
    def one_cue(job, text, chars=200, **options):
        path = tmp_path / "in.srt"
        path.write_text(
            f"1\n00:00:00,000 --> 00:00:{chars // 10:02},{chars % 10}00\n{text}\n", encoding="utf-8"
        )
        return job(path, cps=10, force=True, **MODEL, **options)

    return one_cue


def test_it_writes_less_when_it_is_asked_to():
    translator = loaded.translator("en", "de", Options(**MODEL), SILENT)
    source = "Well, I think that we are really going to need a much bigger boat for this trip."
    [free, *_], [terse, *_] = translator.translate([Order(source), Order(source, aim=Aim(48))], Search())
    assert len(terse.text) < 0.85 * len(free.text)
    assert "Boot" in terse.text


def test_it_translates_into_english(run):
    [cue] = run(subfit.translate, "Der Zug kommt heute nicht.", source_lang="de", target_lang="en").cues
    assert {"train", "today."} <= set(cue.text.split())
    assert not cue.flags


def test_simplifying_rewords_a_cue_that_fits_and_keeps_its_facts(run):
    report = run(
        subfit.compress, "Anna purchased approximately 40 additional tickets.", lang="en", simplify=True
    )
    assert {"Anna", "bought", "40"} <= set(report.cues[0].text.split())
    assert report.after.flesch > report.before.flesch


def test_a_language_that_cannot_be_simplified_is_named(run):
    report = run(subfit.compress, "Tänään sataa lunta.", lang="fi", simplify=True)
    assert report.cues[0].text == "Tänään sataa lunta."
    assert "cannot simplify Finnish" in " ".join(report.notes)


def test_a_paraphrase_stays_in_its_language(run):
    source = "It is my opinion that we ought to leave the house at this point in time."
    [cue] = run(subfit.compress, source, 45, lang="en", paraphrase=True).cues
    assert not cue.broken
    assert "leave" in cue.text
