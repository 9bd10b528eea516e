"""Run the cutter: read sentences, and judge changes to them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subfit.engine import shipped
from subfit.engine.encoder import Encoder, EncoderInput, States, load_encoder
from subfit.fitting.cutter import heads
from subfit.fitting.cutter.inputs import BASE, LANGUAGES, Encoded, encode_change, encode_sentence, phrases
from subfit.progress import SILENT, Progress
from subfit.text.syntax import RELATIONS, ROOT, TAGS, Tree
from subfit.text.words import Token, tokenize

WEIGHTS = shipped.FOLDER / "cutter.safetensors"
_SURELY_LOSSLESS = 0.7


class Rewording(NamedTuple):
    text: str
    level: int
    share: float | None  # how often it was chosen where the phrase stood; None if it suits any context


class Span(NamedTuple):
    """What the model thinks of cutting or rewording a run of tokens. All but `level` are chances."""

    deleted: float  # that a subtitler would mark it for deletion
    replaced: float  # that a subtitler would reword it
    safe_deleted: float  # that the sentence is still usable without it
    safe_reworded: float  # that it is still usable with one of the span's known rewordings
    level: float  # from 1, no meaning is lost, to 3, secondary content is lost


@dataclass(frozen=True)
class Reading:
    tree: Tree
    spans: np.ndarray  # [first token, length - 1, field of Span]
    weights: np.ndarray  # [tokens], from 0 for a filler to 1 for a word that must stay
    meanings: np.ndarray  # [tokens, width] unit vectors, alike for words that translate each other

    def span(self, first: int, last: int) -> Span:
        return Span(*self.spans[first, last - first].tolist())

    def deletable(self, least_chance: float) -> list[tuple[int, int]]:
        """The first and last token of each span that a subtitler might mark for deletion."""
        found = np.argwhere(self.spans[..., 0] > least_chance).tolist()
        return [(first, first + more) for first, more in found]


@dataclass(frozen=True)
class Verdict:
    """The chances of each outcome of a change. They add up to 1."""

    same: float  # no meaning is lost
    shorter: float  # detail is lost, and it is still usable
    broken: float  # ungrammatical or cut off
    wrong: float  # the meaning changed, or the main message is lost

    @property
    def is_lossless(self) -> bool:
        return self.same >= _SURELY_LOSSLESS


class Cutter:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.signature = encoder.signature
        self._wordings = json.loads(encoder.metadata["wordings"])

    def rewordings(self, tokens: Sequence[Token], lang: str) -> Iterator[tuple[int, int, Rewording]]:
        """The known shorter wordings, each with the first and last token that it would replace."""
        for first, last, phrase in phrases(tokens):
            for entry in self._wordings[lang].get(phrase, ()):
                yield first, last, Rewording(*entry)

    def read(self, texts: Sequence[str], lang: str) -> Iterator[Reading]:
        sentences = [tokenize(text, lang) for text in texts]
        inputs = [encode_sentence(tokens, self._encoder.pieces) for tokens in sentences]
        for text, tokens, one, (middle, last) in zip(
            texts, sentences, inputs, self._run(inputs), strict=True
        ):
            words = last[one.firsts]
            tree = self._tree(text, lang, tokens, words)
            levels = _softmax(heads.level_scores(self._encoder.heads, words))
            meanings = np.add.reduceat(middle, one.firsts)[1:-1]
            meanings /= np.linalg.norm(meanings, axis=-1, keepdims=True)
            yield Reading(tree, self._spans(words), levels @ [1, 0, 0.4, 0.7], meanings)

    def judge(self, changes: Sequence[tuple[str, str]], lang: str) -> list[Verdict]:
        """A verdict on each pair of a sentence and its new wording in the same language."""
        pieces = self._encoder.pieces
        inputs = [encode_change(tokenize(old, lang), tokenize(new, lang), pieces) for old, new in changes]
        return [
            Verdict(*_softmax(heads.verdict_scores(self._encoder.heads, last, np.ones(len(last)))).tolist())
            for _, last in self._run(inputs)
        ]

    def verdicts(self, changes: Sequence[tuple[str, str]], lang: str) -> list[Verdict]:
        """As `judge`, and undecided in a language that the model cannot read."""
        return (
            self.judge(changes, lang) if lang in LANGUAGES else [Verdict(0.3, 0.3, 0.2, 0.2)] * len(changes)
        )

    def _run(self, inputs: Sequence[Encoded]) -> Iterator[States]:
        return self._encoder.run([EncoderInput(one.ids, one.positions, one.roles) for one in inputs])

    def _tree(self, text: str, lang: str, tokens: list[Token], words: np.ndarray) -> Tree:
        weights = self._encoder.heads
        parents = grow_tree(_softmax(heads.arc_scores(weights, words)))
        tags = heads.tag_scores(weights, words).argmax(-1)
        relations = heads.relation_scores(weights, words, words[np.array(parents, int) + 1]).argmax(-1)
        return Tree(text, lang, tokens, [TAGS[i] for i in tags], parents, [RELATIONS[i] for i in relations])

    def _spans(self, words: np.ndarray) -> np.ndarray:
        first, last = heads.all_spans(len(words) - 2)
        scores, safety = heads.span_scores(self._encoder.heads, words, first, last)
        classes, levels = _softmax(scores), _softmax(scores[:, 1 : heads.REPLACED]) @ [1, 2, 3]
        deleted, safe = classes[:, 1 : heads.REPLACED].sum(-1), 0.5 + np.tanh(safety / 2) / 2
        table = np.zeros((len(words) - 2, heads.MAX_SPAN_TOKENS, len(Span._fields)), np.float32)
        table[first, last - first] = np.column_stack([deleted, classes[:, heads.REPLACED], safe, levels])
        return table


def load_cutter(progress: Progress = SILENT, weights: Path = WEIGHTS) -> Cutter:
    return Cutter(load_encoder(BASE, weights, progress))


def grow_tree(chances: np.ndarray) -> list[int]:
    """Each token's head, from `chances` [tokens, 1 + tokens]. The surest arc into the tree comes first."""
    parents = np.full(len(chances), ROOT)
    best = chances[:, 0].copy()
    outside = np.ones(len(chances), bool)
    for step in range(len(chances)):
        token = int(np.where(outside, best, -1).argmax())
        outside[token] = False
        better = outside & ((chances[:, token + 1] > best) | (step == 0))  # a tree has one root
        best[better], parents[better] = chances[better, token + 1], token
    return parents.tolist()


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)
