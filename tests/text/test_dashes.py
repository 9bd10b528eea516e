import pytest

from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.dashes import in_dash_style

TIGHT, SPACED, SECOND = Limits(dash="-"), Limits(dash="- "), Limits(dash="-", dash_on_first_line=False)


@pytest.mark.parametrize(
    ("text", "limits", "styled"),
    [
        ("- Tea?\n- No.", TIGHT, "-Tea?\n-No."),
        ("–Tea?\n–No.", SPACED, "- Tea?\n- No."),
        ("- Tea?\n- No.", SECOND, "Tea?\n-No."),
        ("Tea?\n-No.", SPACED, "- Tea?\n- No."),
        ("{\\an8}<i>- Tea?</i>\n<i>- No.</i>", TIGHT, "{\\an8}<i>-Tea?</i>\n<i>-No.</i>"),
        ("<i>Tea?</i>\n- <b>No.</b>", TIGHT, "<i>-Tea?</i>\n-<b>No.</b>"),
    ],
)
def test_dialogue_gets_the_guides_dashes(text, limits, styled):
    cue = in_dash_style(Cue(0, 1, text), limits)
    assert cue.text == styled
    assert in_dash_style(cue, limits) == cue


@pytest.mark.parametrize(
    "text", ["- Tea?", "The mill\n- an old one - shut.", "It fell.\n-5 at noon.", "ROSE:\n- No."]
)
def test_other_dashes_stay(text):
    assert in_dash_style(Cue(0, 1, text), TIGHT).text == text
