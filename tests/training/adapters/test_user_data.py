import pytest

from subfit.cli.app import main
from subfit.engine.adapter import read_adapter
from subfit.errors import SubfitError
from subfit.fitting.options import Options
from subfit.progress import SILENT
from subfit.training.adapters.self_training import self_taught
from subfit.training.adapters.user_data import read_data


def srt(path, *cues):
    stamp = "00:00:{:02},000".format
    blocks = (
        f"{n}\n{stamp(start)} --> {stamp(end)}\n{text}\n" for n, (start, end, text) in enumerate(cues, 1)
    )
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path


def pairs(*paths, languages=("en", "de")):
    return [(one.source, one.target) for one in read_data(paths, languages, SILENT)[0]]


def test_subtitles_pair_up_by_name_and_time_though_split_differently(tmp_path):
    srt(tmp_path / "ep.1.en.srt", (1, 3, "We left the harbour"), (3, 5, "<i>at dawn.</i>"), (8, 9, "Why?"))
    srt(tmp_path / "ep.1.de.srt", (1, 5, "Wir liefen früh aus."), (8, 9, "Warum?"), (20, 22, "Ende."))
    assert pairs(tmp_path) == [("We left the harbour at dawn.", "Wir liefen früh aus."), ("Why?", "Warum?")]


def test_within_a_language_the_fitted_file_is_the_target(tmp_path):
    srt(tmp_path / "talk.srt", (1, 3, "Well, I think so."))
    srt(tmp_path / "talk.fit.srt", (1, 3, "I think so."))
    assert pairs(tmp_path, languages=("en", "en")) == [("Well, I think so.", "I think so.")]


def test_other_programmes_and_unclear_sides_are_refused(tmp_path):
    source = srt(tmp_path / "a.en.srt", (1, 3, "Good morning."))
    with pytest.raises(SubfitError, match="do not match"):
        pairs(source, srt(tmp_path / "a.de.srt", (30, 33, "Gute Nacht.")))
    with pytest.raises(SubfitError, match="Cannot tell the source"):
        pairs(source, srt(tmp_path / "a.srt", (1, 3, "Morning.")))


def test_a_table_as_a_spreadsheet_saves_it_takes_its_languages_from_its_name(tmp_path):
    path = tmp_path / "mine.fr-en.tsv"
    path.write_bytes("\ufeffÇa va ?\tAll right?\tnote\r\n\r\nSeul\t\r\n".encode())
    [example] = read_data([path], ("en", "de"), SILENT)[0]
    assert vars(example) == {
        "source_lang": "fr",
        "target_lang": "en",
        "source": "Ça va ?",
        "target": "All right?",
        "shortened": False,
    }
    path.write_text("One\tEins\nTwo, Zwei\n")
    with pytest.raises(SubfitError, match="line 2, has no tab"):
        pairs(path)


def test_text_alone_gives_the_sentence_and_shorter_whole_versions(cutter, monkeypatch):
    monkeypatch.setattr("subfit.training.adapters.self_training.load_cutter", lambda _: cutter)
    source = "Well, you know, I really do not think that the old ferry is going to leave today."
    whole, *shorter = self_taught([source], ("en", "en"), Options(), SILENT)
    assert (whole.target, whole.shortened) == (source, False)
    assert shorter and all(one.shortened and "ferry" in one.target for one in shorter)


def test_the_command_trains_and_then_keeps_its_adapter(tiny, tmp_path, capsys):
    (data := tmp_path / "pairs.tsv").write_text("the cat sees a dog\tthe cat\n" * 5)
    output = tmp_path / "mine.safetensors"
    options = ["--from", "en", "--to", "de", "--model", str(tiny("t5")[0]), "-o", str(output), "--both-ways"]
    for code in (0, 2):
        with pytest.raises(SystemExit) as stop:
            main(["train", str(data), *options, "--signal", "position"])
        assert stop.value.code == code
    adapter = read_adapter(output)
    assert (adapter.pairs, adapter.signals[0].kind) == ((("de", "en"), ("en", "de")), "position")
    assert "--force" in capsys.readouterr().err
