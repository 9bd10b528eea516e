"""The plain translation of each sentence, before anything is shortened."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from subfit.engine.stand_ins import Disguised, withhold
from subfit.engine.translator import Order, Search, Translation, Translator
from subfit.fitting.candidates import UNGUIDED, Guidance
from subfit.fitting.checks import Facts
from subfit.fitting.checks.names import find_names
from subfit.fitting.checks.passage import Passage
from subfit.fitting.checks.terms import term_faults
from subfit.fitting.options import Options
from subfit.fitting.results import Flag
from subfit.text.function_words import function_words
from subfit.text.glossary import NO_GLOSSARY, Glossary, Term

_PLAINNESS = 1.0
_PLAINNESS_BESIDE_SIGNAL = 0.5  # a model that counts pieces does half of the work itself
# On the web or for mail. Models respell them.
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S*[\w/]|(?<![\w.+-])\w[\w.+-]*@[\w-]+(?:\.[\w-]+)+")


@dataclass(frozen=True)
class Plain:
    best: Translation
    faults: tuple[Flag, ...]
    others: tuple[Translation, ...]
    guidance: Guidance = UNGUIDED


@dataclass(frozen=True)
class Pair:
    """A translator, with its languages and settings."""

    translator: Translator
    source_lang: str
    target_lang: str
    options: Options
    glossary: Glossary = NO_GLOSSARY

    def translate(
        self,
        orders: Sequence[Order],
        guidances: Sequence[Guidance],
        on_progress: Callable[[int], None] | None = None,
    ) -> list[list[Translation]]:
        """Each text's translations, best first. Web addresses are kept from the model."""
        sources = [
            self._guided(order.text, guidance) for order, guidance in zip(orders, guidances, strict=True)
        ]
        given = [order._replace(text=source.text) for order, source in zip(orders, sources, strict=True)]
        how = Search(self.options.beam, plainness=self._plainness)
        found = self.translator.translate(
            list(map(self._plainly, given)) if how.plainness else given, how, on_progress
        )
        return [
            [_revealed(order.text, source, one) for one in some if one.text]
            for order, source, some in zip(orders, sources, found, strict=True)
        ]

    def plain(self, texts: Sequence[str], on_progress: Callable[[int], None]) -> list[Plain]:
        found = self.translate([Order(text) for text in texts], [UNGUIDED] * len(texts), on_progress)
        cast = _cast(texts, self.source_lang)
        plains = [self._soundest(text, some, cast) for text, some in zip(texts, found, strict=True)]
        for guide in (self._with_terms_swapped, self._with_terms_withheld):
            guided = {
                number: guidance
                for number, (text, plain) in enumerate(zip(texts, plains, strict=True))
                if plain.faults and (guidance := guide(text, plain, cast)) != plain.guidance
            }
            again = self.translate([Order(texts[number]) for number in guided], list(guided.values()))
            for (number, guidance), some in zip(guided.items(), again, strict=True):
                retried = replace(self._soundest(texts[number], some, cast), guidance=guidance)
                plains[number] = min(plains[number], retried, key=lambda plain: _gravity(plain.faults))
        return plains

    @property
    def _plainness(self) -> float:
        """Within a language the model has learnt what is plain, and pushing it further spoils the sense."""
        if not self.options.simplify or self.source_lang == self.target_lang:
            return 0
        return _PLAINNESS_BESIDE_SIGNAL if self.translator.counts_pieces else _PLAINNESS

    def _plainly(self, order: Order) -> Order:
        """A model that counts the pieces that continue words is asked for none (Niehues 2020, 2.3)."""
        first, *words = order.text.split()
        names = [first, *(word for word in words if not word.islower())]
        terms = [term.wanted for term in self.glossary.terms_in(order.text)]
        return order._replace(aim=order.aim._replace(pieces=0), exempt=(*names, *terms))

    def _with_terms_swapped(self, text: str, plain: Plain, _: Collection[str]) -> Guidance:
        return Guidance(tuple(term for term in self._missed(text, plain) if term.wanted != term.spelt))

    def _with_terms_withheld(self, text: str, plain: Plain, cast: Collection[str]) -> Guidance:
        """Also the names of people, which the model has translated."""
        names = self._facts(text, cast).lost_names(plain.best.text, self.target_lang)
        missed = (*self._missed(text, plain), *(Term(name, name) for name in names))
        return Guidance(tuple(term for term in plain.guidance.swapped if term not in missed), missed)

    def _missed(self, text: str, plain: Plain) -> list[Term]:
        return [term for term in self.glossary.terms_in(text) if not term.is_in(plain.best.text)]

    def _facts(self, source: str, cast: Collection[str] = ()) -> Facts:
        """The glossary has the last word on a name."""
        return Facts(_swapped(source, self.glossary.terms_in(source)), self.source_lang, cast)

    def new_faults(self, source: str, text: str, known: Sequence[Flag]) -> tuple[Flag, ...]:
        """Those of `text` as a version of `source`, less the kinds that the plain translation has too."""
        faults = self._faults(source, text, ())
        kinds = {flag.kind for flag in known} - {"glossary"}  # another term may be at stake
        return tuple(flag for flag in faults if flag.kind not in kinds and flag not in known)

    def _faults(self, source: str, text: str, cast: Collection[str]) -> tuple[Flag, ...]:
        found = self._facts(source, cast).faults(text, self.target_lang)
        return found + term_faults(self.glossary.terms_in(source), text)

    def _soundest(self, source: str, found: Sequence[Translation], cast: Collection[str]) -> Plain:
        """The likeliest of the translations with the fewest faults."""
        if not found or not found[0].ended:
            flag = Flag("untranslated", "The model gave no finished translation, so the source stands.")
            return Plain(Translation(source, 0.0, 0, False), (flag,), ())
        checked = []
        for one in found:
            checked.append((self._faults(source, one.text, cast) + _gaps(one), one))
            if not checked[-1][0]:
                break
        faults, best = min(checked, key=lambda each: _gravity(each[0]))
        return Plain(best, faults, tuple(one for one in found if one.text != best.text))

    def _guided(self, text: str, guidance: Guidance) -> Disguised:
        kept = {address: address for address in _ADDRESS.findall(text)}
        source = self._capitalised(_swapped(text, guidance.swapped))
        for term in guidance.withheld:
            kept |= dict.fromkeys([term.spelt, term.spelt[0].upper() + term.spelt[1:]], term.wanted)
        return withhold(source, kept)

    def _capitalised(self, text: str) -> str:
        """Models learned from sentences with capitals. Only a plain continuation goes in without one."""
        first, lists = text.split()[0].strip(","), function_words(self.source_lang)
        continues = first in lists.conjunctions or first in lists.prepositions
        stays = continues or not first.islower() or _ADDRESS.match(text)
        return text if stays else text[0].upper() + text[1:]


def stops_early(translation: Translation, found: Sequence[Translation]) -> bool:
    """Whether another hypothesis has the same words and goes on, as with a German verb at the end."""
    start = translation.text.rstrip(".?!") + " "
    return any(other.text.startswith(start) for other in found)


def _gravity(faults: Sequence[Flag]) -> tuple[bool, int]:
    return any(flag.kind == "untranslated" for flag in faults), len(faults)


def _swapped(text: str, terms: Sequence[Term]) -> str:
    wanted = {term.spelt: term.wanted for term in terms}
    spellings = "|".join(map(re.escape, sorted(wanted, key=len, reverse=True)))
    return (
        re.sub(rf"(?<![A-Za-z])(?:{spellings})(?![a-rt-z])", lambda match: wanted[match[0]], text)
        if terms
        else text
    )


def _cast(texts: Sequence[str], lang: str) -> set[str]:
    """The file's one-word names. At the start of a sentence their capital proves nothing."""
    words: set[str] = set()
    names: set[str] = set()
    for passage in (Passage(text, lang) for text in texts):
        words.update(token.text for token in passage.tokens)
        names.update(name.text for name in find_names(passage, ()) if name.is_personal)
    return {name for name in names & words if name.lower() not in words}


def _revealed(text: str, source: Disguised, one: Translation) -> Translation:
    missing = one.missing + source.missing_from(one.text)
    return replace(one, text=_ending_like(text, source.reveal(one.text)), missing=missing)


def _gaps(translation: Translation) -> tuple[Flag, ...]:
    causes = {
        "The model cannot write a letter, which is left out of": translation.misspelt,
        "The translation leaves out": translation.missing,
    }
    return tuple(
        Flag("characters", f"{cause} {', '.join(f'“{word}”' for word in words)}.")
        for cause, words in causes.items()
        if words
    )


def _ending_like(source: str, text: str) -> str:
    """Models put a full stop after everything, also where the file has none or the sentence goes on."""
    if text.endswith(".") and text[-2:-1].isalpha() and (source[-1].isalnum() or source[-1] in ",;:"):
        return text[:-1] + ("" if source[-1].isalnum() else source[-1])
    return text
