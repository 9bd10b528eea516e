"""Translates sentences, each within its own budget of characters if it has one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from subfit.engine.batches import plan_batches, run_batches
from subfit.engine.choice import obtain_for_pair
from subfit.engine.decoder import BatchDecoder, Graphs
from subfit.engine.prepare import PRECISIONS
from subfit.engine.runtime import choose_device
from subfit.engine.search import Hypothesis, Limits, Rules, search
from subfit.engine.spelling import Speller
from subfit.engine.stand_ins import Disguised, disguise
from subfit.engine.store import Entry
from subfit.engine.tokenizer import Tokenizer
from subfit.engine.vocabulary import HOLE
from subfit.progress import SILENT, Progress
from subfit.subtitles.markup import count_chars

Unit = Literal["tokens", "chars"]

# How far in log probability a hypothesis may trail the best. Under a budget the runners-up are the point.
_MARGIN = 2.0
_MARGIN_WITH_BUDGET = 6.0
_BATCH_TOKENS = 1024  # of source, at beam 4
_BATCH_SOURCE_BYTES = 24 << 20  # of source keys and values; the decoder's own cache takes several times that


@dataclass(frozen=True)
class Translation:
    text: str
    log_prob: float  # the mean per token
    tokens: int  # without the end token
    ended: bool  # by the model, not by force
    misspelt: tuple[str, ...] = ()  # words of `text` that lack a letter, each with "_" in its place
    missing: tuple[str, ...] = ()  # source words that the model cannot read and did not carry through

    @property
    def is_whole(self) -> bool:
        return not (self.misspelt or self.missing)


@dataclass(frozen=True)
class _Job:
    source: Disguised
    ids: list[int]
    max_chars: float  # inf for none
    budget: float  # what the search may spend, in its own unit


class Translator:
    def __init__(self, entry: Entry, source_lang: str, target_lang: str, device: str = "cpu") -> None:
        self.signature = entry.signature
        self.device = device
        self._tokenizer = Tokenizer(entry, source_lang, target_lang)
        self._speller = Speller(target_lang.partition("-")[0])
        self._graphs = Graphs(entry.folder, device)

    def can_read(self, text: str) -> bool:
        """Whether the model knows every character. `translate` carries other words through as they are."""
        return self._tokenizer.can_read(text)

    def budget_tokens(self, text: str, budget_chars: int) -> int:
        """The same share of the source's tokens as the budget is of its characters."""
        return max(1, round(self._tokenizer.count(text) * budget_chars / max(count_chars(text), 1)))

    def translate(
        self,
        texts: Sequence[str],
        beam: int = 4,
        budgets_chars: Sequence[int | None] | None = None,
        restricted: Unit | None = None,
        on_progress: Callable[[int], None] | None = None,
    ) -> list[list[Translation]]:
        """Up to `beam` translations of each text, best first. One too long for the model gets none.

        A text with a budget gets only translations that fit and that the model ended, so it may get none.
        `restricted` instead forbids the end until the budget is spent, and then forces it. `on_progress` is
        told, on the calling thread, how many of the texts are done so far.
        """
        budgets = [None] * len(texts) if budgets_chars is None else budgets_chars
        results = [[] if self._tokenizer.count(text) else [Translation("", 0.0, 0, True)] for text in texts]
        places: dict[tuple[str, int | None], list[int]] = {}
        for place, request in enumerate(zip(texts, budgets, strict=True)):
            if not results[place]:
                places.setdefault(request, []).append(place)
        jobs, groups = [], []
        for request, group in places.items():
            if len((job := self._job(*request, restricted)).ids) <= self._tokenizer.max_tokens:
                jobs.append(job)
                groups.append(group)
        rules = self._rules(beam, restricted, any(budget is not None for budget in budgets))
        batches = plan_batches([len(job.ids) for job in jobs], self._batch_tokens(beam))

        done = len(texts) - sum(map(len, groups))
        for index, hypotheses in run_batches(partial(self._search, jobs, rules), batches):
            translations = self._finish(jobs[index], hypotheses)
            for place in groups[index]:
                results[place] = list(translations)
            done += len(groups[index])
            if on_progress:
                on_progress(done)
        return results

    def _job(self, text: str, budget_chars: int | None, restricted: Unit | None) -> _Job:
        source = disguise(text, self._tokenizer.can_read)
        ids = self._tokenizer.encode(source.text)
        if budget_chars is None:
            return _Job(source, ids, math.inf, math.inf)
        if restricted == "tokens":
            return _Job(source, ids, math.inf, self.budget_tokens(text, budget_chars))
        return _Job(source, ids, budget_chars, budget_chars + (0 if restricted else source.extra_chars))

    def _rules(self, beam: int, restricted: Unit | None, budgeted: bool) -> Rules:
        tokenizer = self._tokenizer
        in_chars = budgeted and restricted != "tokens"
        widths, first_widths = tokenizer.char_widths if in_chars else (tokenizer.token_widths,) * 2
        return Rules(tokenizer.end_id, widths, first_widths, beam, restricted is not None)

    def _batch_tokens(self, beam: int) -> int:
        tokens = min(_BATCH_TOKENS, _BATCH_SOURCE_BYTES // self._graphs.cache_bytes_per_token)
        return tokens * 4 // max(beam, 4)

    def _search(self, jobs: list[_Job], rules: Rules, batch: list[int]) -> list[list[Hypothesis]]:
        tokenizer, sources = self._tokenizer, [jobs[index].ids for index in batch]
        budgets = np.array([jobs[index].budget for index in batch], float)
        max_steps = np.array([3 * len(ids) + 16 for ids in sources])
        longest = tokenizer.max_tokens - len(tokenizer.opening)
        if rules.restricted:  # every result is as long as its budget, up to the model's own limit
            max_steps[np.isfinite(budgets)] = longest
        margins = np.where(np.isinf(budgets), _MARGIN, _MARGIN_WITH_BUDGET)
        count = min(2 * rules.beam, tokenizer.output_count)
        decoder = BatchDecoder(self._graphs, sources, tokenizer.opening, rules.beam, count)
        return search(decoder, rules, Limits(budgets, np.minimum(max_steps, longest), margins))

    def _finish(self, job: _Job, hypotheses: list[Hypothesis]) -> list[Translation]:
        spelt = [
            (self._speller.restore(self._tokenizer.decode(one.ids), job.source.text), one)
            for one in hypotheses
        ]
        found = [_revealed(job.source, text, one) for text, one in spelt]
        translations: dict[str, Translation] = {}  # different tokens can spell the same text
        for one in [one for one in found if one.is_whole] or found:
            if count_chars(one.text) <= job.max_chars:
                translations.setdefault(one.text, one)
        return list(translations.values())


def _revealed(source: Disguised, spelt: str, hypothesis: Hypothesis) -> Translation:
    text = source.reveal(" ".join(spelt.replace(HOLE, "").split()))
    misspelt = tuple(word.replace(HOLE, "_") for word in spelt.split() if HOLE in word)
    return Translation(
        text, hypothesis.log_prob, len(hypothesis.ids), hypothesis.ended, misspelt, source.missing_from(spelt)
    )


def load_translator(
    source_lang: str,
    target_lang: str,
    model: str | None = None,
    device: str = "auto",
    progress: Progress = SILENT,
) -> Translator:
    """`model` is a catalog name, a hub id or a folder. Without it, the pair's own model is used."""
    device = choose_device(device, progress)
    entry = obtain_for_pair(source_lang, target_lang, model, PRECISIONS[device], progress)
    return Translator(entry, source_lang, target_lang, device)
