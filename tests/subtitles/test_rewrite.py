import pytest
from hypothesis import given
from hypothesis import strategies as st

from subfit.errors import SubfitError
from subfit.subtitles import srt, vtt
from subfit.subtitles.document import SUFFIXES, parse, read
from subfit.subtitles.markup import visible
from subfit.subtitles.rewrite import rewrite

SRT = "\ufeff7\r\n0:0:1,000-->0:0:2,000  X1:5\r\n{}\r\n\r\n\r\n9\r\n00:00:03.000 --> 00:00:04.000\r\n{}"
VTT = "WEBVTT x\n\nSTYLE\nb\n\nid\n00:01.000 --> 00:02.000 line:0\n{}\n\nNOTE\n\n00:03.000 --> 00:04.000\n{}"


def rewritten(data, texts, file_format=None, encoding=None):
    document = parse(data, encoding=encoding)
    return rewrite(document, texts, file_format or document.format)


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


def test_srt_to_webvtt():
    texts = ["{\\an8}<I>Q&A</I>", "1 < 2 --> yes"]
    result = rewritten(SRT.format(*texts).encode(), texts, vtt)
    assert result.document.data.decode() == (
        "WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n<i>Q&amp;A</i>\n\n"
        "00:00:03.000 --> 00:00:04.000\n1 &lt; 2 --&gt; yes\n"
    )
    assert all(lost in result.notes[0] for lost in ("identifiers", "positions", "{\\an8}"))


def test_webvtt_to_srt():
    texts = ["<v Al><b.big>Q&amp;A</b></v>", ""]
    result = rewritten(VTT.format(*texts).encode(), texts, srt)
    assert result.document.data.decode() == (
        "1\n00:00:01,000 --> 00:00:02,000\n<b>Q&A</b>\n\n2\n00:00:03,000 --> 00:00:04,000\n\n"
    )
    assert all(lost in result.notes[0] for lost in ("header", "STYLE", "NOTE", "positions", "<v Al>"))


def test_real_files_round_trip_and_convert(shared):
    paths = [path for path in (shared / "subtitles").rglob("*") if path.suffix in SUFFIXES]
    readable = 0
    for path in (path for path in paths if path.stat().st_size < 20_000):
        try:
            document = read(path)
        except SubfitError:
            continue
        readable += 1
        assert document.decoded.text.encode(document.decoded.encoding) == path.read_bytes()
        for file_format in SUFFIXES.values():
            result = rewrite(document, [cue.text for cue in document.cues], file_format).document
            assert [visible(cue).split() for cue in result.cues] == [
                visible(cue).split() for cue in document.cues
            ], path
    assert readable > 150
