"""Which language a text is in, and which one the user means. Languages are bare ISO 639-1 codes."""

import locale
import os
from dataclasses import dataclass
from functools import cache

import pycld2

from subfit.errors import SubfitError

_SYNONYMS = {"iw": "he", "jw": "jv", "nb": "no", "fil": "tl", "cmn": "zh", "zh-Hant": "zh"}
# A few words match many rare languages by chance, so a guess chooses among these.
_COMMON = ("en", "de", "fr", "es", "it", "nl", "ro", "pt", "pl", "ru", "tr", "ar", "zh", "ja", "ko")
_SAMPLE_CHARS = 200_000


@dataclass(frozen=True)
class Detection:
    code: str
    certain: bool


def name(code: str) -> str:
    """The language's English name."""
    return names()[code]


def lookup(value: str) -> str | None:
    """The language meant by a code or an English name, such as de, pt-BR, ger, de_DE.UTF-8 or German."""
    first = value.strip().lower().split(".")[0].replace("_", "-").split("-")[0]
    if first in names():
        return first
    if len(first) not in (2, 3):
        return next((code for code, known in names().items() if known.lower() == first), None)
    import langcodes  # slow to import, and two-letter codes do without it

    if not langcodes.tag_is_valid(first):
        return None
    code = langcodes.Language.get(first).language or ""
    code = _SYNONYMS.get(code, code)
    return code if code in names() else None


def parse(value: str) -> str:
    """Like `lookup`, for a language that the user gave."""
    if code := lookup(value):
        return code
    raise SubfitError(f"{value!r} is not a known language; give a code such as de or an English name.")


def parse_target(value: str) -> str:
    """Like `parse`, but refuses a script that a bare code would silently lose."""
    code = parse(value)
    subtags = value.lower().replace("_", "-").split("-")[1:]
    if code == "zh" and {"hant", "tw", "hk", "mo"} & set(subtags):
        raise SubfitError(f"{value!r} is Traditional Chinese, which the models cannot be asked for; give zh.")
    if any(len(subtag) == 4 and subtag != "hans" for subtag in subtags):
        raise SubfitError(f"{value!r} names a script, which the models cannot be asked for; give {code}.")
    return code


def detect(text: str, hint: str | None = None) -> Detection | None:
    """The text's language. `hint`, such as the code in a file's name, decides where the text is too short."""
    sample = "".join(char if char.isprintable() else " " for char in text[:_SAMPLE_CHARS])
    _, _, ranked = pycld2.detect(sample, isPlainText=True)
    code = _SYNONYMS.get(ranked[0][1], ranked[0][1])
    if code in names():
        return Detection(code, certain=True)
    guess = hint or _guess(sample)
    return Detection(guess, certain=False) if guess else None


def default_target(source: str) -> tuple[str, str]:
    """The language to translate into when the user names none, and why."""
    system = _system_language()
    if system and system != source:
        return system, "your system's language"
    return "de" if source == "en" else "en", "the default"


def _guess(text: str) -> str | None:
    """For the few words on which CLD2 gives up. This model does better there, but takes a second to load."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(_COMMON)
    code, probability = identifier.classify(text.lower())
    return code if probability > 0.5 else None


def _system_language() -> str | None:
    settings = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return lookup(next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE))


@cache
def names() -> dict[str, str]:
    """The English name of each known language, by its code."""
    detected = set(pycld2.DETECTED_LANGUAGES)
    return {
        _SYNONYMS.get(code, code): label.replace("_", " ").title()
        for label, code in pycld2.LANGUAGES
        if len(code) == 2 and label in detected
    }
