"""How much each sentence should try to lose."""

from collections import defaultdict
from collections.abc import Sequence

from subfit.fitting.budgets import Budget
from subfit.fitting.candidates import Goal
from subfit.subtitles.markup import count_chars
from subfit.text.script import Script, Sentence
from subfit.text.wording import word_spans

_SPARE_CHARS = 4  # words don't divide evenly among cues and lines


class Goals:
    def __init__(self, script: Script, full_texts: Sequence[str], budgets: Sequence[Budget]) -> None:
        self._sentences, self._texts, self._budgets = script.sentences, full_texts, budgets
        self._excess = [
            count_chars(text) - one.share_chars for text, one in zip(full_texts, budgets, strict=True)
        ]
        self._in_cue = defaultdict(set)
        for number, sentence in enumerate(script.sentences):
            for cue in sentence.cues:
                self._in_cue[cue].add(number)

    def of(self, number: int, last_chance: bool) -> tuple[Goal, ...]:
        sentence, budget, excess = self._sentences[number], self._budgets[number], self._excess[number]
        pooled = {excess}
        if last_chance:
            neighbours = set().union(*(self._in_cue[cue] for cue in sentence.cues)) - {number}
            pooled |= {
                max(excess, 0) + _SPARE_CHARS,
                excess - (budget.most_chars - budget.share_chars),  # the neighbours make room
                excess + sum(max(self._excess[other], 0) for other in neighbours),  # they cannot
            }
        goals = [Goal((chars,)) for chars in sorted(pooled) if chars > 0]
        if len(sentence.pieces) > 1 and self._texts[number] == sentence.text:
            goals += _in_place(sentence, budget)
        return tuple(goals)


def _in_place(sentence: Sentence, budget: Budget) -> list[Goal]:
    """Cut each cue by itself, so that no word has to move."""
    spans = word_spans(sentence.text)
    ranges = [(spans[piece.start][0], spans[piece.end - 1][1]) for piece in sentence.pieces]
    excess = tuple(
        max(count_chars(sentence.text[start:end]) - room, 0)
        for (start, end), room in zip(ranges, budget.piece_chars, strict=True)
    )
    return [Goal(excess, tuple(start for start, _ in ranges))] if any(excess) else []
