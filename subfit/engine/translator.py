"""Translates sentences, each within its own budget and to its own length if it has them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from subfit.engine.batches import pad, plan_batches, run_batches, shared_out
from subfit.engine.choice import obtain_for_pair
from subfit.engine.decoder import BatchDecoder, Graphs, Head
from subfit.engine.forcing import IN_VIEW, Likelihood, force
from subfit.engine.hardness import hardness
from subfit.engine.prepare import PRECISIONS
from subfit.engine.runtime import choose_device
from subfit.engine.search import Hypothesis, Limits, Rules, search
from subfit.engine.signals import Count, Steering
from subfit.engine.spelling import Speller
from subfit.engine.stand_ins import Disguised, disguise
from subfit.engine.store import Entry
from subfit.engine.tokenizer import Tokenizer
from subfit.engine.vocabulary import HOLE
from subfit.progress import SILENT, Progress
from subfit.subtitles.markup import count_chars

# How far in log probability a hypothesis may trail the best. Under a budget the runners-up are the point.
_MARGIN = 0.7
_MARGIN_WITH_BUDGET = 4.0
_MARGIN_FOR_PLAIN_WORDS = 2.0  # a long word shows its cost only at its second piece
_MERGED_AFTER = 3  # tokens
_BATCH_TOKENS = 1600  # of source, at beam 4
_BATCH_SOURCE_BYTES = 72 << 20  # of source keys and values; the decoder's own cache takes more than that


class Aim(NamedTuple):
    """The length to ask of a length-aware model. Each of its signals takes the count that it knows."""

    chars: float | None = None
    tokens: float | None = None
    pieces: float | None = None


class Order(NamedTuple):
    text: str
    budget: int | None = None  # a hard limit, in the search's count
    aim: Aim = Aim()
    exempt: tuple[str, ...] = ()  # words that a search for plain words leaves alone


@dataclass(frozen=True)
class Search:
    beam: int = 4
    count: Count = "chars"
    restricted: bool = False  # forbid the end until the budget is spent, and force it then
    plainness: float = 0  # how much rare and long words are penalised
    margin: float | None = None  # in place of the usual one, for orders with no budget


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
    order: Order
    max_chars: float  # inf for none
    budget: float  # what the search may spend


class Translator:
    def __init__(
        self,
        entry: Entry,
        source_lang: str,
        target_lang: str,
        device: str = "cpu",
        graphs: Graphs | None = None,
    ) -> None:
        self.signature = f"{entry.signature} on the {'GPU' if device == 'cuda' else 'CPU'}"
        self.device = device
        self._entry, self._langs = entry, (source_lang, target_lang)
        self.tokenizer = Tokenizer.stored(entry, source_lang, target_lang)
        self._speller = Speller(target_lang.partition("-")[0])
        self._graphs = graphs or Graphs(entry.folder, device)
        self._head = Head(entry.folder, self.tokenizer, device)

    def between(self, source_lang: str, target_lang: str) -> "Translator":
        """The same loaded model, for other languages."""
        if (source_lang, target_lang) == self._langs:
            return self
        return Translator(self._entry, source_lang, target_lang, self.device, self._graphs)

    @property
    def is_length_aware(self) -> bool:
        return any(signal.count != "pieces" for signal in self.tokenizer.vocabulary.signals)

    @property
    def counts_pieces(self) -> bool:
        return any(signal.count == "pieces" for signal in self.tokenizer.vocabulary.signals)

    @cached_property
    def _hardness(self) -> np.ndarray:
        return hardness(self.tokenizer.vocabulary.pieces)

    def translate(
        self, orders: Sequence[Order], how: Search, on_progress: Callable[[int], None] | None = None
    ) -> list[list[Translation]]:
        """Up to `beam` translations of each text, best first. One too long for the model gets none.

        A text with a budget gets only translations that fit and that the model ended, so it may get none.
        `on_progress` is told, on the calling thread, how many of the orders are done so far.
        """
        places: dict[Order, list[int]] = {}
        for place, order in enumerate(orders):
            places.setdefault(order, []).append(place)
        results: list[list[Translation]] = [[] for _ in orders]
        jobs, groups = [], []
        for order, group in places.items():
            if not self.tokenizer.length(order.text, "tokens"):
                for place in group:
                    results[place] = [Translation("", 0.0, 0, True)]
            elif len((job := self._job(order, how)).ids) <= self.tokenizer.max_tokens:
                jobs.append(job)
                groups.append(group)
        budgeted = any(order.budget is not None for order in places)
        widths = self.tokenizer.widths(how.count if budgeted else "tokens")
        penalties = how.plainness * self._hardness if how.plainness else None
        merged_after = 0 if budgeted or how.margin else _MERGED_AFTER
        rules = Rules(self.tokenizer.end_id, *widths, how.beam, how.restricted, penalties, merged_after)
        margin = how.margin or (_MARGIN_FOR_PLAIN_WORDS if how.plainness else _MARGIN)
        batches = shared_out(plan_batches([len(job.ids) for job in jobs], self._batch_tokens(how.beam)))

        done = len(orders) - sum(map(len, groups))
        for index, hypotheses in run_batches(partial(self._search, jobs, rules, margin), batches):
            translations = self._finish(jobs[index], hypotheses)
            for place in groups[index]:
                results[place] = list(translations)
            done += len(groups[index])
            if on_progress:
                on_progress(done)
        return results

    def likelihoods(
        self, pairs: Sequence[tuple[str, str]], on_progress: Callable[[int], None] | None = None
    ) -> dict[tuple[str, str], Likelihood]:
        """Of each text as the translation of its source. Those that the model cannot write are left out."""
        tokenizer, jobs = self.tokenizer, []
        for source, text in dict.fromkeys(pairs):
            job = self._job(Order(source), Search())
            target = tokenizer.encode_target(source, job.source.labelled(text))
            if target and max(len(job.ids), len(target) + len(tokenizer.opening)) <= tokenizer.max_tokens:
                jobs.append(((source, text), job, [*target, tokenizer.end_id]))

        def forced(batch: list[int]) -> list[Likelihood]:
            _, some, targets = zip(*(jobs[index] for index in batch), strict=True)
            sources, steering = [job.ids for job in some], self._steering(some)
            return force(BatchDecoder(self._graphs, self._head, sources, steering, 1, IN_VIEW), targets)

        batches = shared_out(plan_batches([len(job.ids) for _, job, _ in jobs], self._batch_tokens(1)))
        found = {}
        for index, likelihood in run_batches(forced, batches):
            found[jobs[index][0]] = likelihood
            if on_progress:
                on_progress(len(found))
        return found

    def _job(self, order: Order, how: Search) -> _Job:
        source = disguise(order.text, self.tokenizer.can_read)
        ids, budget = self.tokenizer.encode(source.text), math.inf if order.budget is None else order.budget
        if how.count != "chars":
            return _Job(source, ids, order, math.inf, budget)
        return _Job(source, ids, order, budget, budget + (0 if how.restricted else source.extra_chars))

    def _batch_tokens(self, beam: int) -> int:
        tokens = min(_BATCH_TOKENS, _BATCH_SOURCE_BYTES // self._graphs.cache_bytes_per_token)
        return tokens * 4 // max(beam, 4)

    def _search(
        self, all_jobs: list[_Job], rules: Rules, margin: float, batch: list[int]
    ) -> list[list[Hypothesis]]:
        tokenizer, jobs = self.tokenizer, [all_jobs[index] for index in batch]
        budgets = np.array([job.budget for job in jobs], float)
        max_steps = np.array([3 * len(job.ids) + 16 for job in jobs])
        longest = tokenizer.max_tokens - len(tokenizer.opening)
        if rules.restricted:  # every result is as long as its budget, up to the model's own limit
            max_steps[np.isfinite(budgets)] = longest
        margins = np.where(np.isinf(budgets), margin, _MARGIN_WITH_BUDGET)
        exempt = pad(
            [[tokenizer.end_id, *tokenizer.target_ids(job.order.exempt)] for job in jobs], tokenizer.end_id
        )
        sources = [job.ids for job in jobs]
        decoder = BatchDecoder(self._graphs, self._head, sources, self._steering(jobs), rules.beam)
        return search(decoder, rules, Limits(budgets, np.minimum(max_steps, longest), margins, exempt))

    def _steering(self, jobs: Sequence[_Job]) -> Steering:
        tokenizer, signals = self.tokenizer, self.tokenizer.vocabulary.signals
        counts = [signal.count for signal in signals]
        asked = np.array([[getattr(job.order.aim, count) for count in counts] for job in jobs], float)
        sources = np.array([[tokenizer.length(job.source.text, count) for count in counts] for job in jobs])
        return Steering(signals, [tokenizer.widths(count) for count in counts], asked, sources)

    def _finish(self, job: _Job, hypotheses: list[Hypothesis]) -> list[Translation]:
        spelt = [(self._text(job.source.text, one.ids), one) for one in hypotheses]
        found = [_revealed(job.source, text, one) for text, one in spelt]
        translations: dict[str, Translation] = {}  # different tokens can spell the same text
        for one in [one for one in found if one.is_whole] or found:
            if count_chars(one.text) <= job.max_chars:
                translations.setdefault(one.text, one)
        return list(translations.values())

    def _text(self, source: str, ids: Sequence[int]) -> str:
        text, editing = self.tokenizer.decode(ids), self.tokenizer.vocabulary.editing
        return self._speller.restore(editing.result(source, text) if editing else text, source)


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
    adapter: str | None = None,
    device: str = "auto",
    progress: Progress = SILENT,
) -> Translator:
    """`model` is a catalog name, a hub id or a folder. Without it, the adapter's or the pair's."""
    device = choose_device(device, progress)
    entry = obtain_for_pair(source_lang, target_lang, model, adapter, PRECISIONS[device], progress)
    return Translator(entry, source_lang, target_lang, device)
