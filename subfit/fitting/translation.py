"""The plain translation of each sentence, before anything is shortened."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from subfit.engine.stand_ins import Disguised, withhold
from subfit.engine.translator import Order, Search, Translation, Translator
from subfit.fitting.checks import Facts
from subfit.fitting.checks.names import find_names
from subfit.fitting.checks.passage import Passage
from subfit.fitting.options import Options
from subfit.fitting.results import Flag
from subfit.text.function_words import function_words

# On the web or for mail. Models respell them.
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S*[\w/]|(?<![\w.+-])\w[\w.+-]*@[\w-]+(?:\.[\w-]+)+")


@dataclass(frozen=True)
class Plain:
    best: Translation
    faults: tuple[Flag, ...]
    others: tuple[Translation, ...]
    withheld_names: tuple[str, ...] = ()  # the model would have translated them


@dataclass(frozen=True)
class Pair:
    """A translator, with its languages and settings."""

    translator: Translator
    source_lang: str
    target_lang: str
    options: Options

    def translate(
        self,
        texts: Sequence[str],
        names: Sequence[Sequence[str]],
        budgets_chars: Sequence[int] | None = None,
        on_progress: Callable[[int], None] | None = None,
    ) -> list[list[Translation]]:
        """Each text's translations, best first. Its `names` and web addresses are kept from the model.

        Under a budget there may be none, so those with a gap are left out.
        """
        sources = [
            withhold(self._capitalised(text), [*_ADDRESS.findall(text), *some])
            for text, some in zip(texts, names, strict=True)
        ]
        budgets = budgets_chars or [None] * len(texts)
        orders = [Order(source.text, budget) for source, budget in zip(sources, budgets, strict=True)]
        found = self.translator.translate(orders, Search(self.options.beam), on_progress)
        revealed = (
            [_revealed(text, source, one) for one in some if one.text]
            for text, source, some in zip(texts, sources, found, strict=True)
        )
        return [[one for one in some if budgets_chars is None or one.is_whole] for some in revealed]

    def plain(self, texts: Sequence[str], on_progress: Callable[[int], None]) -> list[Plain]:
        found = self.translate(texts, [()] * len(texts), on_progress=on_progress)
        cast = _cast(texts, self.source_lang)
        plains = [self._soundest(text, some, cast) for text, some in zip(texts, found, strict=True)]
        lost = {
            number: names
            for number, (text, plain) in enumerate(zip(texts, plains, strict=True))
            if plain.faults
            and (names := Facts(text, self.source_lang, cast).lost_names(plain.best.text, self.target_lang))
        }
        again = self.translate([texts[number] for number in lost], list(lost.values()))
        for (number, names), some in zip(lost.items(), again, strict=True):
            retried = replace(self._soundest(texts[number], some, cast), withheld_names=tuple(names))
            plains[number] = min(plains[number], retried, key=lambda plain: len(plain.faults))
        return plains

    def _soundest(self, source: str, found: Sequence[Translation], cast: Collection[str]) -> Plain:
        """The likeliest of the translations with the fewest faults."""
        if not found or not found[0].ended:
            flag = Flag("untranslated", "The model gave no finished translation, so the source stands.")
            return Plain(Translation(source, 0.0, 0, False), (flag,), ())
        facts = Facts(source, self.source_lang, cast)
        checked = [(facts.faults(one.text, self.target_lang) + _gaps(one), one) for one in found]
        faults, best = min(checked, key=lambda each: len(each[0]))
        return Plain(best, faults, tuple(one for one in found if one.text != best.text))

    def _capitalised(self, text: str) -> str:
        """Models learned from sentences with capitals. Only a plain continuation goes in without one."""
        first, lists = text.split()[0].strip(","), function_words(self.source_lang)
        continues = first in lists.conjunctions or first in lists.prepositions
        stays = continues or not first.islower() or _ADDRESS.match(text)
        return text if stays else text[0].upper() + text[1:]


def _cast(texts: Sequence[str], lang: str) -> set[str]:
    """The file's one-word names. At the start of a sentence their capital proves nothing."""
    passages = [Passage(text, lang) for text in texts]
    words = {token.text for passage in passages for token in passage.tokens}
    names = {name.text for passage in passages for name in find_names(passage, ()) if name.is_personal}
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
