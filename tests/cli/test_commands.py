import json
import subprocess
import sys
from pathlib import Path

import pytest

import subfit
from subfit.fitting.options import Options


def test_translate_says_its_languages_first_and_shows_before_and_after(run, pipeline):
    result = run("translate film.srt --beam 2 --restricted chars")
    assert result.code == 0
    assert result.out.startswith("Translating film.srt from English (detected) to German (the default;")
    assert pipeline.calls == [("en", "de", Options(beam=2, restricted="chars"))]
    assert "IT IS QUIET THERE" in Path("film.de.srt").read_text()
    assert "Cues within 17 cps 1 of 2 (50%) 2 of 2 (100%)" in " ".join(result.out.split())
    assert "\nTranslator: fake\n" in result.out
    assert "#1 00:00:01.000 Check The garden" in result.out


@pytest.mark.parametrize(
    ("name", "command", "output"),
    [
        ("a.en.srt", "translate --to pt-BR", "a.pt.srt"),
        ("a.eng.SRT", "translate --to French", "a.fr.SRT"),
        ("Dr.No.srt", "translate", "Dr.No.de.srt"),
        ("a.en.srt", "compress", "a.en.fit.srt"),
        ("a.srt", "compress -o b.vtt", "b.vtt"),
    ],
)
def test_output_names(run, film, name, command, output):
    film.rename(name)
    assert run(f"{command} {name}").code == 0
    assert {path.name for path in Path().iterdir()} == {name, output, f"{output}.subfit"}
    assert Path(output).read_text().startswith("WEBVTT" if output == "b.vtt" else "1\n")


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("check film.srt", 1),
        ("check film.srt --cps 23", 0),
        ("check film.srt --cps 23 --line-length 42", 1),
        ("compress film.srt --cps 5", 0),
        ("compress film.srt --cps 5 --strict", 1),
        ("compress film.srt --strict", 0),
    ],
)
def test_exit_codes(run, command, code):
    result = run(f"{command} --quiet")
    assert (result.code, result.out, result.err) == (code, "", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--to Elvish", "not a known language"),
        ("--to en", "already in English"),
        ("--cps 0", "--cps is 0"),
        ("--beam 0", "--beam is 0"),
        ("--device tpu", "auto, cpu or cuda"),
        ("--encoding morse", "not a text encoding"),
        ("--report r.pdf", "end its name in .json"),
        ("--report nowhere/r.json", "no folder"),
        ("-o nowhere/x.srt", "no folder"),
        ("-o nowhere/", "no folder"),
        ("-o x.doc", "end the output's name in .srt"),
        ("--to de,fr -o -", "one file in one language"),
        ("--to de,fr -o x.srt", "must be a folder"),
        ("--to de,Elvish", "not a known language"),
        ("-", "Standard input has no name"),
        ("--profile hbo", "one of ard, bbc, netflix"),
        ("--profile bbc --to ja", "give --cps"),
        ("--fps 0", "--fps is 0"),
        ("other.srt -o x.srt", "must be a folder"),
    ],
)
def test_bad_requests_get_one_line_before_any_work(run, film, pipeline, arguments, message):
    result = run(f"translate film.srt {arguments}")
    assert (result.code, result.err.count("\n"), pipeline.calls) == (2, 1, [])
    assert message in result.err
    assert list(film.parent.iterdir()) == [film]


@pytest.mark.parametrize(("error", "code"), [(KeyboardInterrupt, 130), (MemoryError, 2), (KeyError, 2)])
def test_a_crash_leaves_no_traceback_and_no_file(run, film, pipeline, error, code):
    def crash():
        raise error

    pipeline.meanwhile = crash
    result = run("compress film.srt --report r.json")
    assert result.code == code
    assert "Traceback" not in result.err
    assert list(film.parent.iterdir()) == [film]


def test_json_report(run):
    run("translate film.srt --cps 15 --report r.json")
    content = json.loads(Path("r.json").read_text())
    [report] = content["files"]
    assert (content["format_version"], report["fits"], report["output"]) == (1, False, "film.de.srt")
    assert report["signature"]["models"] == {"translator": "fake"}
    assert (
        report["signature"]["limits"].items() >= {"cps": 15, "line_length": None, "max_lines": None}.items()
    )
    second = report["cues"][1]
    assert (second["chars"], second["budget_chars"], second["budget_tokens"]) == (33, 30, 7)
    assert [flag["kind"] for flag in second["flags"]] == ["cps"]
    [sentence] = report["sentences"]
    assert [sentence[key] for key in ("cues", "risk", "dropped", "alternatives")] == [
        [1],
        0.6,
        ["very"],
        ["alt"],
    ]


def test_subtitles_and_names_are_printed_literally(run):
    Path("[red].srt").write_text("1\n00:00:01,000 --> 00:00:01,500\n[/bold] :smile: \x1b[2J it is too long\n")
    result = run("check [red].srt film.srt --encoding utf-8")
    assert "[/bold] :smile: \\x1b[2J" in result.out
    assert "\x1b" not in result.out
    assert result.out.count("[red].srt") == 3


def test_a_long_list_of_flags_is_cut_short(run):
    cues = (f"{number}\n00:01:{number:02},000 --> 00:01:{number:02},100\nHurry up.\n" for number in range(25))
    Path("fast.srt").write_text("\n".join(cues))
    result = run("check fast.srt")
    assert result.out.count("Too fast") == 20
    assert "And 5 more; add --report" in result.out


def test_notes_are_printed_even_when_quiet(run):
    Path("ru.srt").write_text("1\n00:00:01,000 --> 00:00:09,000\nЗавтра мы поедем на рыбалку.\n", "cp1251")
    assert "cp1251" in run("check ru.srt --quiet").err


def test_rolling_captions_are_pointed_out(run):
    cues = [("01.000", "02.000", "we go"), ("02.000", "02.010", "we go")]
    cues += [("02.010", "03.000", "we go\nup high"), ("03.000", "03.010", "up high")]
    Path("auto.vtt").write_text("WEBVTT\n" + "".join("\n00:{} --> 00:{}\n{}\n".format(*cue) for cue in cues))
    assert "rolling captions" in run("check auto.vtt --lang en").err


def test_a_bad_file_does_not_stop_a_folder(run, film):
    Path("a.srt").write_text("nothing")
    Path("z.srt").write_bytes(film.read_bytes())
    result = run("translate . --report r.json")
    assert result.code == 2
    assert "All 2 of 4 (50%) 4 of 4 (100%) 2" in " ".join(result.out.split())
    assert [failure["input"] for failure in json.loads(Path("r.json").read_text())["failures"]] == ["a.srt"]


def test_help_loads_nothing_heavy():
    code = "import sys, subfit.cli.app; print(*{'numpy', 'rich', 'textstat', 'chardet'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


def test_version(run):
    assert run("--version").out.startswith("subfit 0.")


def test_the_python_api_does_the_same(film):
    assert not subfit.check(film).fits
    report = subfit.translate("film.srt", target_lang="fr", report="r.json")
    assert (report.output, report.fits, Path("r.json").exists()) == (Path("film.fr.srt"), True, True)
    assert [cue.number for cue in subfit.compress(film, cps=15, output="x.vtt").flagged] == [1, 2]
    with pytest.raises(subfit.SubfitError, match="never overwritten"):
        subfit.compress(film, output=film, force=True)
    with pytest.raises(subfit.SubfitError, match="is a folder"):
        subfit.check(".")
