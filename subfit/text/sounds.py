"""Words whose form depends on the sound that follows: a/an, French elision and the like."""

import regex

_AN = regex.compile(
    r"(?!uni[^dmn]|u[bcfklrst][aeiou]|eu|ewe|onc?e\b)[aeiou]|h(?:our|onest|ono|eir)|8|1[18]\b",
    regex.IGNORECASE,
)
_SPELLED_AN = regex.compile(r"[AEFHILMNORSX][A-Z]{0,2}\b")
_FRENCH_VOWEL = regex.compile(
    r"(?!onz|oui|huit|haut|hasard|honte|hors|hall|hand|hé?ros|hoch|hurl|hai|hâte|y\w)[aeiouyhàâéèêîôûœ]",
    regex.IGNORECASE,
)
_FRENCH_FULL = {"d": "de", "j": "je", "m": "me", "n": "ne", "s": "se", "t": "te", "c": "ce"}
_FRENCH_ELIDING = regex.compile(r"[djmnst]e|l[ea]|(?:lors|puis|jus)?que")
_FRENCH_BY_GENDER = {"ce", "cet", "ma", "ta", "sa", "mon", "ton", "son", "du", "au", "bel", "nouvel", "vieil"}
_ITALIAN_ARTICLE = regex.compile(
    r"(?:il|lo|la|i|gli|uno?|una|\w+['’]|(?:de|a|da|ne|su|que)(?:l|llo|lla|i|gli))"
)
_ITALIAN_IMPURE = regex.compile(r"s[^aeiou]|z|gn|ps|x|y", regex.IGNORECASE)


def mend_sound(word: str, tag: str, was_next: str, following: str, lang: str) -> str | None:
    """`word` as it is spelled before `following`, or None where that takes knowledge that we lack."""
    key = word.lower().replace("’", "'")
    if lang == "en" and key in ("a", "an") and tag != "NOUN":
        spelled = following.isupper() and len(following) < 4
        return word[0] + "n" * bool((_SPELLED_AN if spelled else _AN).match(following))
    if lang == "fr":
        return _french(word, key, was_next, following)
    if lang == "it" and _ITALIAN_ARTICLE.fullmatch(key):
        return word if _italian_onset(was_next) == _italian_onset(following) else None
    if lang == "es" and key in ("y", "e"):
        return _cased("e" if regex.match(r"(?i)h?[ií](?![aeo])", following) else "y", word)
    if lang == "es" and key in ("o", "u"):
        return _cased("u" if regex.match(r"(?i)h?[oó]", following) else "o", word)
    if lang == "es" and key in ("a", "de") and following == "el":
        return None
    return word


def _french(word: str, key: str, was_next: str, following: str) -> str | None:
    vowel = bool(_FRENCH_VOWEL.match(following))
    if key in ("de", "d'", "à") and following in ("le", "les", "des", "du", "de"):
        return None
    if vowel and (_FRENCH_ELIDING.fullmatch(key) or (key == "si" and following in ("il", "ils"))):
        return word[:-1] + "'"
    if not vowel and key.endswith("'"):
        full = key[:-1] + "e" if key.endswith("qu'") else _FRENCH_FULL.get(key[:-1])
        return full and _cased(full, word)
    if key in _FRENCH_BY_GENDER and vowel != bool(_FRENCH_VOWEL.match(was_next)):
        return None
    return word


def _italian_onset(word: str) -> str:
    return "impure" if _ITALIAN_IMPURE.match(word) else "vowel" if word[0].lower() in "aeiouhè" else "plain"


def _cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word
