import pytest

from subfit.fitting.candidates import Candidate
from subfit.fitting.choice import choose
from subfit.fitting.results import Flag
from subfit.progress import SILENT
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.script import read_script
from subfit.text.wording import Wording

LONG = "Well, the old ferry is not leaving."  # 35 characters


def lossy(text, risk, **more):
    return Candidate(Wording(text), risk, loses_content=True, **more)


def fit(chars, *candidates):
    script = read_script([Cue(0, chars * 100, LONG)], "en")
    pools = [[Candidate(script.sentences[0].wording)]]
    [text], [result] = choose(script, pools, lambda _: [list(candidates)], Limits(10), "en", SILENT)
    assert " ".join(text.split()) == result.text
    return result, [flag.kind for flag in result.flags]


def test_a_cue_that_fits_asks_for_nothing():
    script = read_script([Cue(0, 3500, LONG)], "en")
    texts, _ = choose(
        script, [[Candidate(script.sentences[0].wording)]], pytest.fail, Limits(10), "en", SILENT
    )
    assert texts == (LONG,)


def test_the_safest_candidate_that_fits_wins():
    result, flags = fit(26, lossy("The old is not leaving.", 0.4), lossy("The ferry is not leaving.", 0.1))
    assert (result.text, result.risk, flags) == ("The ferry is not leaving.", 0.1, [])
    assert result.alternatives == ("The old is not leaving.",)


def test_a_doubtful_choice_is_flagged():
    result, flags = fit(26, lossy("The ferry is not leaving.", 0.4, dropped=("old",)))
    assert flags == ["risky"]
    assert '"old"' in result.flags[0].reason


def test_an_overrun_beats_a_false_line():
    result, flags = fit(26, lossy("The ferry is leaving.", 0.0, faults=(Flag("negation", "No not."),)))
    assert (result.text, flags) == (LONG, ["too-long"])
    assert "No not." in result.flags[0].reason


def test_content_is_never_lost_while_still_overrunning():
    harmless = Candidate(Wording("The old ferry is not leaving."), 0.01)
    doubtful = Candidate(Wording("Old ferry not leaving."), 0.3)
    result, flags = fit(
        15, harmless, doubtful, lossy("The ferry is not leaving.", 0.02), lossy("Not leaving.", 0.9)
    )
    assert (result.text, flags) == (harmless.text, ["too-long"])
    assert result.alternatives[0] == "Not leaving."
