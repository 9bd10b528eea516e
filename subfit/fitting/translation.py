"""The plain translation of each sentence, before anything is shortened."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from subfit.engine.translator import Translation, Translator
from subfit.fitting.checks import Facts
from subfit.fitting.options import Options
from subfit.fitting.results import Flag


@dataclass(frozen=True)
class Plain:
    best: Translation
    faults: tuple[Flag, ...]
    others: tuple[Translation, ...]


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
        budgets_chars: Sequence[int | None] | None = None,
        on_progress: Callable[[int], None] | None = None,
    ) -> list[list[Translation]]:
        found = self.translator.translate(texts, self.options.beam, budgets_chars, None, on_progress)
        return [
            [replace(one, text=_ending_like(source, one.text)) for one in some if one.text]
            for source, some in zip(texts, found, strict=True)
        ]

    def plain(self, texts: Sequence[str], on_progress: Callable[[int], None]) -> list[Plain]:
        found = self.translate(texts, on_progress=on_progress)
        return [self._soundest(text, some) for text, some in zip(texts, found, strict=True)]

    def _soundest(self, source: str, found: Sequence[Translation]) -> Plain:
        """The likeliest of the translations with the fewest faults."""
        if not found:
            flag = Flag("untranslated", "The model gave no finished translation, so the source stands.")
            return Plain(Translation(source, 0.0, 0, False), (flag,), ())
        facts = Facts(source, self.source_lang)
        checked = [(facts.faults(one.text, self.target_lang), one) for one in found]
        faults, best = min(checked, key=lambda each: len(each[0]))
        return Plain(best, faults, tuple(one for one in found if one.text != best.text))


def _ending_like(source: str, text: str) -> str:
    """Models put a full stop after everything, also where the file has none or the sentence goes on."""
    if text.endswith(".") and text[-2:-1].isalpha() and (source[-1].isalnum() or source[-1] in ",;:"):
        return text[:-1] + ("" if source[-1].isalnum() else source[-1])
    return text
