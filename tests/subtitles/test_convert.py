import pytest

from subfit.subtitles import ass, srt, ssa, ttml, vtt
from subfit.subtitles.document import parse
from subfit.subtitles.rewrite import rewrite

SRT = "7\n00:00:01,004 --> 00:00:02,000 X1:5\n{}\n"
VTT = "WEBVTT x\n\nSTYLE\nb\n\n00:01.000 --> 00:02.000 line:0\n{}\n\nNOTE\n\n00:03.000 --> 00:04.000\n"
ASS = r"""[V4+ Styles]
Format: Name, Italic
Style: Thought,-1
[Events]
Comment: 0,0:00:01.00,0:00:02.00,Thought,,0,0,0,,hm
Dialogue: 0,0:00:01.00,0:00:02.00,Thought,Ann,0,0,0,,{\an8\fs9}Not {\i0\b700}now{\r},\Nlater
"""
TTML = """<tt><head><styling>
<style xml:id="a" tts:fontStyle="italic"/><style xml:id="b" style="a"/>
</styling></head><body><p begin="1s" end="2s" style="b">
Not <span tts:fontStyle="normal" tts:color="red">now</span>, later</p></body></tt>"""


def converted(content, target):
    document = parse(content.encode())
    result = rewrite(document, [cue.text for cue in document.cues], target, "en")
    assert result.document.format is target
    return result.document, " ".join(result.notes)


def test_srt_to_webvtt():
    document, notes = converted(SRT.format("{\\an8}<I>Q&A</I>\n1 < 2 --> yes"), vtt)
    assert document.data == b"WEBVTT\n\n00:00:01.004 --> 00:00:02.000\n<i>Q&amp;A</i>\n1 &lt; 2 --&gt; yes\n"
    assert all(lost in notes for lost in ("identifiers", "positions", "{\\an8}"))


def test_webvtt_to_srt():
    document, notes = converted(VTT.format("<v Al><b.big>Q&amp;A</b></v>"), srt)
    assert (
        document.data
        == b"1\n00:00:01,000 --> 00:00:02,000\n<b>Q&A</b>\n\n2\n00:00:03,000 --> 00:00:04,000\n\n"
    )
    assert all(lost in notes for lost in ("header", "STYLE", "NOTE", "positions", "<v Al>"))


@pytest.mark.parametrize(
    ("content", "target", "text", "lost"),
    [
        (SRT.format("{\\an8}<i>a\n{x}</i>"), ass, "{\\an8}{\\i1}a\n\\{x\\}{\\i0}", ["thousandths"]),
        (SRT.format("<u>a</u>"), ssa, "a", ["underlining"]),
        (SRT.format("<b>a & b"), ttml, '<span tts:fontWeight="bold">a &amp; b</span>', ["identifiers"]),
        (SRT.format("<i>a<b>b</i>c</b>"), vtt, "<i>a<b>b</b></i><b>c</b>", []),
        (ASS, srt, "{\\an8}<i>Not </i><b>now</b><i>,\nlater</i>", ["styles", "Comment", "names", "\\fs9"]),
        (ASS, ssa, "{\\i1}{\\an8\\fs9}Not {\\i0\\b700}now{\\r},\nlater", ["styles"]),
        (TTML, vtt, "<i>Not </i>now<i>, later</i>", ["styles", "<span"]),
    ],
)
def test_emphasis_carries_over_and_the_rest_is_named(content, target, text, lost):
    document, notes = converted(content, target)
    assert document.cues[0].text == text
    assert all(each in notes for each in lost)
