"""What a source sentence says that every version of it has to keep."""

from collections.abc import Collection

from subfit.fitting.checks import amounts, markers, shape
from subfit.fitting.checks.names import find_names, name_fault
from subfit.fitting.checks.passage import Passage
from subfit.fitting.results import Flag


class Facts:
    """Strict with a version in the source's language, lenient with a translation.

    `names` are words that a parser took for proper nouns. German and a sentence's first word need them.
    """

    def __init__(self, source: str, lang: str, names: Collection[str] = ()) -> None:
        self._source = Passage(source, lang)
        self._names = find_names(self._source, names)

    def lost_names(self, text: str, lang: str) -> list[str]:
        """The names of people that a translation lacks or has altered."""
        result = Passage(text, lang)
        return [
            name.text for name in self._names if name.is_personal and name_fault([name], self._source, result)
        ]

    def faults(self, text: str, lang: str) -> tuple[Flag, ...]:
        """At most one flag of each kind. A check that a language has no list for is skipped."""
        source, result = self._source, Passage(text, lang)
        if source.words and not result.words:
            return (Flag("omission", "The text is empty."),)
        reasons = {
            "negation": markers.negation_fault(source, result) or markers.half_pair_fault(source, result),
            "number": amounts.number_fault(source, result),
            "name": name_fault(self._names, source, result),
            "condition": markers.condition_fault(source, result),
            "hedge": markers.hedge_fault(source, result),
            "question": shape.question_fault(source, result),
            "loop": shape.loop_fault(source, result),
            "untranslated": shape.untranslated_fault(source, result),
            "invented": shape.invention_fault(source, result),
            "omission": shape.omission_fault(source, result),
            "cut-off": shape.ending_fault(source, result) or shape.bracket_fault(source, result),
        }
        return tuple(Flag(kind, reason) for kind, reason in reasons.items() if reason)
