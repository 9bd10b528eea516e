"""The real pipeline, with the shipped cutter and t5-small."""

import subprocess
import sys
from pathlib import Path

import pytest

import subfit
from subfit.subtitles.document import read

SAMPLES = Path(__file__).parents[1] / "samples"
TO_GERMAN = {"source_lang": "en", "target_lang": "de", "model": "t5-small", "device": "cpu"}

pytestmark = pytest.mark.usefixtures("fresh_store")


@pytest.fixture
def fit(tmp_path):
    """Runs a job on cues, each a text and the characters that it may hold."""

    def run(job, *cues, **options):
        blocks, at = [], 0
        for number, (text, chars) in enumerate(cues, 1):
            times = (f"00:00:{tenths // 10:02},{tenths % 10}00" for tenths in (at, at + chars))
            blocks.append(f"{number}\n{' --> '.join(times)}\n{text}\n")
            at += chars
        (tmp_path / "in.srt").write_text("\n".join(blocks), encoding="utf-8")
        return job(tmp_path / "in.srt", cps=10, **options)

    return run


def words(cue):
    return " ".join(cue.text.split())


def test_compress_changes_only_the_cues_that_are_too_fast(tmp_path):
    before = subfit.check(SAMPLES / "harbour.srt", cps=15)
    after = subfit.compress(SAMPLES / "harbour.srt", cps=15, output=tmp_path / "out.srt")
    assert after.after.within_all > before.before.within_all + 2
    assert all(cue.flags for cue in after.cues if cue.broken)
    for old, new in zip(before.cues, after.cues, strict=True):
        assert (new.start_ms, new.end_ms) == (old.start_ms, old.end_ms)
        assert old.broken or new.text == old.text


@pytest.mark.parametrize(
    ("lang", "text", "result"),
    [
        ("en", "Well, you know, the ferry is actually not leaving.", "The ferry is not leaving."),
        ("de", "Also, die Fähre fährt heute eigentlich gar nicht.", "Die Fähre fährt heute nicht."),
        ("fr", "Eh bien, en fait, le bateau ne part pas.", "Le bateau ne part pas."),
        ("es", "Bueno, la verdad es que el barco no sale.", "El barco no sale."),
    ],
)
def test_fillers_go_and_the_negation_stays(fit, lang, text, result):
    [cue] = fit(subfit.compress, (text, len(result)), lang=lang).cues
    assert words(cue).replace("isn't", "is not") == result


def test_what_cannot_fit_stays_whole_and_is_flagged(fit):
    text = "If Anna pays 40 euros, we will not sail."
    [cue] = fit(subfit.compress, (text, 15), lang="en").cues
    assert all(word in cue.text for word in ("If Anna", "40 euros", "sail."))
    assert "not" in cue.text or "won't" in cue.text
    assert "too-long" in [flag.kind for flag in cue.flags]


def test_a_translation_is_shortened_to_a_whole_sentence(fit):
    report = fit(subfit.translate, ("And of course the house is really very small.", 28), **TO_GERMAN)
    [sentence] = report.sentences
    assert len(sentence.full) > 28
    assert report.fits
    assert "Haus" in sentence.text
    assert sentence.text.endswith("klein.")
    assert sentence.dropped


def test_a_translation_keeps_words_and_tags_in_their_cues(fit):
    cues = [("The children play in the <b>garden</b>,", 60), ("and the dog sleeps in the kitchen.", 60)]
    first, second = fit(subfit.translate, *cues, **TO_GERMAN).cues
    assert "Kinder" in first.text
    assert "<b>Garten</b>" in first.text
    assert words(second).startswith("und der Hund")


def test_retime_keeps_words_that_would_have_been_cut(fit):
    text = "Well, you know, the ferry is not leaving."
    [cut] = fit(subfit.compress, (text, 37), lang="en").sentences
    assert (cut.text != text, cut.extra_ms) == (True, 400)
    [cue] = fit(subfit.compress, (text, 37), lang="en", retime=True).cues
    assert (cue.text, cue.end_ms, cue.source_end_ms, cue.flags) == (text, 4100, 3700, ())


def test_a_translation_too_long_for_its_lines_is_split_at_its_clause(fit):
    text = "The children play in the garden, and the dog sleeps in the kitchen."
    report = fit(subfit.translate, (text, 90), line_length=42, max_lines=1, retime=True, **TO_GERMAN)
    first, second = report.cues
    assert (report.fits, first.end_ms, second.source_number) == (True, second.start_ms, 1)
    assert "Garten" in first.text
    assert second.text.startswith("und der Hund")


def test_the_restricted_baseline_fits_by_force_and_is_flagged(fit):
    text = "The children play in the garden behind the old house."
    [cue] = fit(subfit.translate, (text, 26), restricted="chars", **TO_GERMAN).cues
    assert not cue.broken
    assert cue.text.startswith("Die Kinder")
    assert "risky" in [flag.kind for flag in cue.flags]


def test_the_command_translates_without_pytorch(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from subfit.cli.app import main; main()"
    arguments = ["translate", SAMPLES / "harbour.srt", "--to", "de", "--model", "t5-small", "-o", tmp_path]
    subprocess.run([sys.executable, "-c", program, *arguments], check=True)
    source, written = read(SAMPLES / "harbour.srt").cues, read(tmp_path / "harbour.de.srt").cues
    assert [cue.start_ms for cue in written] == [cue.start_ms for cue in source]
    assert "Hafen" in written[0].text
    assert written[6].text.startswith("MARTA: ")


def test_a_cut_translation_keeps_a_name_that_looks_like_a_noun(fit):
    [cue] = fit(subfit.translate, ("Please close the window, Hawk.", 33), **TO_GERMAN).cues
    assert "Hawk" in cue.text


def test_a_glossary_term_gets_its_fixed_translation(fit, tmp_path):
    (terms := tmp_path / "terms.csv").write_text("ferry;Schiffchen\n", encoding="utf-8-sig")
    [cue] = fit(subfit.translate, ("We take the ferry tomorrow.", 70), glossary=terms, **TO_GERMAN).cues
    assert ("Schiffchen" in cue.text, cue.flags) == (True, ())
