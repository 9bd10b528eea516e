"""A sentence's dependency tree, in the terms of Universal Dependencies."""

from dataclasses import dataclass
from functools import cached_property

from subfit.text.words import Token

# FINITE stands for a finite VERB and FINITE_AUX for a finite AUX: word-order repairs need them.
TAGS = (
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X FINITE FINITE_AUX".split()  # noqa: SIM905
)
RELATIONS = (  # noqa: SIM905
    "acl advcl advmod amod appos aux case cc ccomp compound conj cop csubj dep det discourse dislocated expl "
    "fixed flat iobj mark nmod nsubj nummod obj obl parataxis punct reparandum root vocative xcomp"
).split()
ROOT = -1


@dataclass(frozen=True)
class Tree:
    text: str
    lang: str
    tokens: list[Token]
    tags: list[str]
    heads: list[int]  # a token's index, or ROOT
    relations: list[str]

    def ancestors(self, index: int) -> list[int]:
        chain = []
        while (index := self.heads[index]) != ROOT:
            chain.append(index)
        return chain

    @cached_property
    def phrases(self) -> list[tuple[int, int]]:
        """For each token, the first and last word of the phrase that it heads."""
        spans = [(index, index) for index in range(len(self.tokens))]
        for index, token in enumerate(self.tokens):
            if token.is_word:
                for head in self.ancestors(index):
                    spans[head] = (min(spans[head][0], index), max(spans[head][1], index))
        return spans

    def is_finite(self, index: int) -> bool:
        return self.tags[index].startswith("FINITE")
