import pytest

import subfit
from subfit.errors import SubfitError
from tests.fitted_film import film  # noqa: F401

TTML = """<tt xmlns="http://www.w3.org/ns/ttml">
<body><div {}><p {}>The lighthouse is far away.</p></div></body></tt>"""

pytestmark = pytest.mark.usefixtures("film")


def test_times_that_hang_on_other_elements_refuse_before_the_fitting(tmp_path, monkeypatch):
    monkeypatch.setattr(subfit.fitting.pipeline, "compress", None)
    (tmp_path / "a.ttml").write_text(TTML.format('begin="1s" end="2s"', ""))
    with pytest.raises(SubfitError, match="leave out --retime"):
        subfit.compress(tmp_path / "a.ttml", lang="en", retime=True)


def test_a_cue_is_not_lengthened_past_the_element_around_it(tmp_path):
    (tmp_path / "a.ttml").write_text(TTML.format('begin="0s" end="1.4s"', 'begin="0s" end="1.2s"'))
    [cue] = subfit.compress(tmp_path / "a.ttml", lang="en", retime=True).cues
    assert (cue.end_ms, cue.broken) == (1400, ("cps",))
