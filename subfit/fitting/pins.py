"""Sentences whose wording a person has settled. They are laid out like any other, but never reworded."""

from collections.abc import Callable, Mapping, Sequence

from subfit.fitting.candidates import Candidate, Request, Supplier
from subfit.text.script import Sentence
from subfit.text.wording import Wording

# From the source of each of a file's sentences to the settled wordings, by sentence.
Pins = Callable[[Sequence[str]], Mapping[int, str]]


def no_pins(sources: Sequence[str]) -> Mapping[int, str]:
    return {}


def pinned(sentences: Sequence[Sentence], fulls: Sequence[Candidate], pins: Pins) -> dict[int, Candidate]:
    """An unshortened wording that was settled as it is keeps what is known of its syntax."""
    return {
        number: Candidate(Wording(text) if text != fulls[number].text else _copy(fulls[number].wording))
        for number, text in pins([sentence.text for sentence in sentences]).items()
    }


def sparing(supplier: Supplier, settled: Mapping[int, Candidate]) -> Supplier:
    """The supplier, with nothing to offer for the settled wordings."""
    spared = {id(candidate.wording) for candidate in settled.values()}  # an equal one may be free to change

    def supply(requests: Sequence[Request]) -> list[list[Candidate]]:
        asked = [request for request in requests if id(request.full) not in spared]
        found = iter(supplier(asked) if asked else [])
        return [[] if id(request.full) in spared else next(found) for request in requests]

    return supply


def _copy(wording: Wording) -> Wording:
    """Repeats of a sentence share one wording, and only this one is settled."""
    return Wording(wording.text, wording.break_costs, wording.origins)
