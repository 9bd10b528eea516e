import json
from dataclasses import replace
from pathlib import Path

import subfit

FAULTY = """\
1
00:00:01,000 --> 00:00:01,500
Wait for me there.

2
00:00:01,540 --> 00:00:09,000
- Is the garden behind the house or in front of it?
- Behind.
Far behind.
"""


def test_check_reports_every_rule_by_cue(run):
    Path("a.srt").write_text(FAULTY)
    result = run("check a.srt --profile netflix --report r.json")
    [report] = json.loads(Path("r.json").read_text())["files"]
    assert [[flag["reason"] for flag in cue["flags"]] for cue in report["cues"]] == [
        [
            "Too fast: 36.0 cps, with 18 characters where 10 fit; it needs 0.4 s more.",
            "It shows for 500 ms; the least is 833 ms.",
            "The next cue starts 40 ms after it; leave at least 83 ms.",
        ],
        [
            "A line has 51 characters; the limit is 42.",
            "It has 3 lines; the limit is 2.",
            "It shows for 7460 ms; the most is 7000 ms.",
            "Each speaker's line must open with “-” and no space.",
        ],
    ]
    assert (result.code, set(report["before"]["within"].values())) == (1, {1})
    assert "Profile: netflix, at 24 frames a second" in result.out
    assert "gap" not in subfit.check("a.srt", profile="netflix", fps=50).cues[0].broken


def test_each_side_of_a_translation_has_its_languages_limits(run):
    out = " ".join(run("translate film.srt --to de --profile netflix").out.split())
    assert "Cues within 20 cps 1 of 2 (50%) - Cues within 17 cps - 2 of 2 (100%)" in out


def test_an_edited_profile_or_glossary_redoes_the_output(run, pipeline):
    for profile, terms in [("cps = 12", "a"), ("cps = 12", "a"), ("cps = 13", "a"), ("cps = 13", "b")]:
        Path("own.toml").write_text(profile)
        Path("terms.csv").write_text(terms)
        assert run("compress film.srt --profile own.toml --glossary terms.csv").code == 0
    assert len(pipeline.calls) == 3


def test_split_cues_know_their_source_even_when_the_output_is_up_to_date(run, pipeline, monkeypatch):
    plain = pipeline.compress

    def splitting(cues, *more, **_):
        parts = [
            replace(cues[0], end_ms=2000, text="The garden"),
            replace(cues[0], start_ms=2000, end_ms=4300),
        ]
        return replace(plain([*parts, cues[1]], *more), retimed={0: parts})

    monkeypatch.setattr(pipeline, "compress", splitting)
    assert "Retimed: 1 lengthened (by 300 ms at most), 1 split" in run("compress film.srt --retime").out
    report = subfit.compress("film.srt", retime=True)
    assert report.skipped
    assert [(cue.label, cue.source_number, cue.end_ms) for cue in report.cues] == [
        ("1", 1, 2000),
        ("2", 1, 4300),
        ("3", 2, 7000),
    ]
