from subfit.fitting.budgets import Budget, budgets
from subfit.subtitles.cue import Cue
from subfit.subtitles.limits import Limits
from subfit.text.script import read_script

TEN_CPS = Limits(cps=10)


def budgets_of(cues, wanted=None, limits=TEN_CPS, lang=None):
    """Each cue is its text and the characters that it may hold."""
    timed, at_ms = [], 0
    for text, chars in cues:
        timed.append(Cue(at_ms, at_ms + 100 * chars, text))
        at_ms += 100 * chars
    script = read_script(timed, "en")
    fulls = ["x" * chars for chars in wanted] if wanted else [each.text for each in script.sentences]
    return budgets(script, fulls, limits, lang)


def test_exactly_at_the_limit():
    text = "The mill shuts at noon."
    assert budgets_of([(text, 23)])[0].share_chars >= len(text)
    assert budgets_of([(text, 22)])[0].share_chars == 22


def test_cue_and_line_breaks_save_their_spaces():
    cues = [("The mill shuts", 30), ("at noon.", 10)]
    assert budgets_of(cues, [50], lang="de") == [Budget(42, 42, (31, 10))]
    assert budgets_of(cues, [50], lang="zh") == [Budget(40, 40, (30, 10))]


def test_marks_count_but_tags_do_not():
    assert budgets_of([("<i>♪ Far away ♪</i>", 30)], [40])[0].share_chars == 27
    speech, sound = budgets_of([("[sighs] Far away", 20)], [40, 6])
    assert (speech.share_chars, sound.share_chars) == (11, 6)


def test_a_shared_cue_is_shared_by_want_and_short_sentences_get_all():
    found = budgets_of([("No. We sold it. They paid.", 66)], [5, 60, 30])
    assert [each.share_chars for each in found] == [5, 40, 20]
    assert [each.most_chars for each in found] == [20, 45, 30]


def test_slack_passes_to_the_neighbour():
    first, second = budgets_of([("We sold the mill. They", 40), ("paid us well for it.", 60)], [35, 50])
    assert first.share_chars >= 35
    assert second.share_chars >= 50


def test_a_speaker_has_one_line_only():
    limits = Limits(cps=10, line_length=30, max_lines=2)
    found = budgets_of([("- We sold it.\n- No.", 100)], [50, 5], limits)
    assert found[0].share_chars == found[0].most_chars == 28


def test_a_cue_with_time_for_its_marks_only_has_no_room():
    assert budgets_of([("- Go.\n- No.", 4)]) == [Budget(0, 0, (0,))] * 2
