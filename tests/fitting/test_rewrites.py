from types import SimpleNamespace

from subfit.engine.translator import Translation
from subfit.fitting.candidates import Candidate, Goal, Request, gather
from subfit.fitting.options import Options
from subfit.fitting.rewrites import rewrites
from subfit.fitting.translation import Pair
from subfit.text.glossary import Glossary
from subfit.text.wording import Wording

SOURCE = "The old ferry will not leave the harbour before the storm is over."
FULL = "Die alte Fähre wird den Hafen nicht verlassen, bevor der Sturm vorbei ist."


class Terse:
    tokenizer = SimpleNamespace(length=lambda text, _: len(text.split()))

    def __init__(self, *texts):
        self.texts, self.orders = texts, []

    def translate(self, orders, *_):
        self.orders += orders
        return [[Translation(text, -0.2, 10, True) for text in self.texts] for _ in orders]


def found(cutter, translator, excess, terms=()):
    pair = Pair(translator, "en", "de", Options(), Glossary(terms))
    [pool] = rewrites(pair, cutter, [Request(SOURCE, Wording(FULL), (Goal((excess,)),))])
    return {one.text: one for one in pool}


def test_the_model_is_asked_for_the_room_and_its_answers_are_checked(cutter):
    sound = "Die Fähre wird den Hafen nicht verlassen, bevor der Sturm vorbei ist."
    false = "Die Fähre verlässt den Hafen, bevor der Sturm vorbei ist."
    pool = found(cutter, translator := Terse(sound, false), 4)
    assert all(0.7 * len(FULL) < order.aim.chars <= len(FULL) - 4 for order in translator.orders)
    assert (pool[sound].is_allowed, pool[sound].dropped) == (True, ("alte",))
    assert [flag.kind for flag in pool[false].faults] == ["negation"]


def test_a_glossary_term_must_stay_and_an_early_stop_is_dropped(cutter):
    whole, early = "Sie fährt nicht vor dem Ende des Sturms ab.", "Sie fährt nicht vor dem Ende des Sturms."
    pool = found(cutter, Terse(early, whole), 10, [("ferry", "Fähre")])
    assert {text: [flag.kind for flag in one.faults] for text, one in pool.items()} == {whole: ["glossary"]}


def test_a_hopeless_budget_costs_no_search(cutter):
    assert (found(cutter, translator := Terse("Nein."), 60), translator.orders) == ({}, [])


def test_a_settled_sentence_is_not_passed_to_the_next_supplier():
    requests = [Request(text, Wording(text), (Goal((2,)),)) for text in ("long one", "long two")]
    asked = []

    def first(some):
        return [
            [Candidate(Wording(one.source[5:]), risk)] for one, risk in zip(some, (0.01, 0.3), strict=True)
        ]

    def second(some):
        asked.extend(one.source for one in some)
        return [[] for _ in some]

    assert [len(pool) for pool in gather([first, second], requests)] == [1, 1]
    assert asked == ["long two"]
