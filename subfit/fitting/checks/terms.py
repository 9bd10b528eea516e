"""A sentence's glossary terms are in every version of it."""

from collections.abc import Sequence

from subfit.fitting.results import Flag
from subfit.text.glossary import Term


def term_faults(terms: Sequence[Term], text: str) -> tuple[Flag, ...]:
    return tuple(
        Flag("glossary", f"The glossary asks for “{wanted}”, which is missing.")
        for wanted in dict.fromkeys(term.wanted for term in terms if not term.is_in(text))
    )
