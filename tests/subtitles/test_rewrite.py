from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.errors import SubfitError
from subfit.subtitles.document import parse
from subfit.subtitles.rewrite import retime, rewrite

SRT = "\ufeff7\r\n0:0:1,000-->0:0:2,000  X1:5\r\n{}\r\n\r\n\r\n9\r\n00:00:03.000 --> 00:00:04.000\r\n{}"
VTT = "WEBVTT x\n\nSTYLE\nb\n\nid\n00:01.000 --> 00:02.000 line:0\n{}\n\nNOTE\n\n00:03.000 --> 00:04.000\n{}"


def rewritten(data, texts, encoding=None):
    document = parse(data, encoding=encoding)
    return rewrite(document, texts, document.format)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_only_cue_text_changes(encoding):
    result = rewritten(SRT.format("Old", "Kept  ").encode(encoding), ["Zwölf\nneue", "Kept  "])
    assert result.document.data == SRT.format("Zwölf\r\nneue", "Kept  ").encode(encoding)
    assert result.notes == ()


@given(st.sampled_from([SRT, VTT]), st.lists(st.text("aé 1-<>\n"), min_size=2, max_size=2))
def test_any_text_reads_back_and_can_be_undone(template, texts):
    original = template.format("One", "Two").encode()
    texts = [f"x{text}x" for text in texts]
    result = rewritten(original, texts).document
    assert [cue.text.replace("&gt;", ">").split() for cue in result.cues] == [text.split() for text in texts]
    assert rewrite(result, ["One", "Two"], result.format).document.data == original


def test_a_legacy_encoding_is_kept_until_the_text_outgrows_it():
    data = SRT[1:].format("Café", "Thé").encode("cp1252")
    kept = rewritten(data, ["Crème", "Thé"], encoding="cp1252")
    assert (kept.document.data, kept.notes) == (SRT[1:].format("Crème", "Thé").encode("cp1252"), ())
    outgrown = rewritten(data, ["Cafea și", "Thé"], encoding="cp1252")
    assert outgrown.document.data == SRT[1:].format("Cafea și", "Thé").encode()
    assert outgrown.notes == ("Written as UTF-8, because cp1252 has no 'ș'.",)


def test_ascii_files_grow_into_utf8():
    data = SRT[1:].format("A", "Plain old text. " * 9 + "\x1a").encode()
    assert "Ä".encode() in rewritten(data, ["Ä", "B"]).document.data


def test_text_that_would_become_a_cue_is_refused():
    with pytest.raises(SubfitError, match="timing line"):
        rewritten(SRT.format("A", "B").encode(), ["00:00:05,000 --> 00:00:06,000", "B"])


def split(document, position=0):
    cue = document.cues[position]
    parts = [replace(cue, end_ms=1400, text="a\nb"), replace(cue, start_ms=1500, text="c")]
    return retime(document, {position: parts}).data.decode()


def test_a_new_end_changes_nothing_else():
    document = parse(SRT.format("A ", "B").encode())
    later = retime(document, {1: [replace(document.cues[1], end_ms=4250)]})
    assert later.data == document.data.replace(b"04.000", b"04.250")


def test_a_split_keeps_srt_numbers_in_sequence():
    block = "{}\n00:00:0{},{}00 --> 00:00:0{},{}00\n{}\n"
    before = "\ufeff" + "\n".join([block.format(1, 1, 0, 2, 0, "A"), block.format(2, 3, 0, 4, 0, "B")])
    rows = [(1, 1, 0, 1, 4, "a\nb"), (2, 1, 5, 2, 0, "c"), (3, 3, 0, 4, 0, "B")]
    assert split(parse(before.encode())) == "\ufeff" + "\n".join(block.format(*row) for row in rows)


def test_the_parts_of_a_split_inherit_settings_and_get_unused_labels():
    assert split(parse(SRT.format("A", "B").encode())) == SRT.format(
        "a\r\nb\r\n\r\n3\r\n00:00:01,500-->0:0:2,000  X1:5\r\nc", "B"
    ).replace("0:0:2,000", "00:00:01,400", 1)
    assert split(parse(VTT.format("A", "B").encode())) == VTT.format(
        "a\nb\n\nid-2\n00:01.500 --> 00:02.000 line:0\nc", "B"
    ).replace("00:02.000", "00:01.400", 1)
