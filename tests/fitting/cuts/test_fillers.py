import pytest

from subfit.fitting.candidates import Goal, Request
from subfit.fitting.cuts.fillers import without_fillers
from subfit.text.wording import Wording


@pytest.mark.parametrize(
    ("lang", "text", "results"),
    [
        ("zh", "嗯，其实，船已经开了。", ["船已经开了。"]),
        ("ja", "えーと、船は出ました。", ["船は出ました。"]),
        ("tr", "Yani, iskele kapalı.", ["İskele kapalı."]),
        ("pl", "Wiesz, prom odpłynął.", ["Prom odpłynął."]),
        ("pl", "Wiesz, że prom odpłynął?", []),
        ("zh", "你知道船已经开了。", []),
        ("fi", "No, laiva lähti.", []),
    ],
)
def test_only_fillers_go(lang, text, results):
    [found] = without_fillers([Request(text, Wording(text), (Goal((2,)),))], lang)
    assert [candidate.text for candidate in found] == results
