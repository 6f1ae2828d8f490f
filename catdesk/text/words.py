"""What a word is: for counting, for accepting a suggestion, and for matching inflected forms."""

import threading
from functools import cache, lru_cache
from typing import Any

import regex

from catdesk.text.languages import base_language

SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_HAS_SPACELESS = regex.compile(SPACELESS)
_COUNTED = regex.compile(rf"{SPACELESS}\p{{M}}*|[^\s{SPACELESS[1:-1]}]+")
BREAK_HINTS = "\u00ad\u200b\u2060\ufeff"
_HINTS = regex.compile(f"[{BREAK_HINTS}]")
WORD = regex.compile(rf"{SPACELESS}\p{{M}}*|[\w--{SPACELESS}]+", regex.VERSION1)
_STEP = regex.compile(rf"\s*(?:{WORD.pattern}|\X)", regex.VERSION1)
_WORD_CHARACTER = regex.compile(rf"[\w--{SPACELESS}]", regex.VERSION1)

# Snowball's stemmers keep their working state in the object.
_STEMMING = threading.Lock()
_SNOWBALL = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german",
    "el": "greek", "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian",
    "eu": "basque", "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish",
    "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
    "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch", "no": "norwegian",
    "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip


def without_hints(text: str) -> str:
    """Without soft hyphens and the other invisible marks that only say where a line may break."""
    return text if text.isascii() else _HINTS.sub("", text)


def has_words(text: str) -> bool:
    """Whether there is a letter or digit."""
    return any(map(str.isalnum, text))


def count_words(plain: str) -> int:
    """Runs between spaces that hold a letter or digit. Scripts without spaces count characters."""
    runs = _COUNTED.findall(plain) if counts_characters(plain) else plain.split()
    return sum(1 for run in runs if run.isalnum() or has_words(run))


def counts_characters(plain: str) -> bool:
    """Whether the text has a script without spaces, so that `count_words` counts characters."""
    return not plain.isascii() and _HAS_SPACELESS.search(plain) is not None


def accept_steps(plain: str) -> list[str]:
    """Cut text into what one accept key takes: any spaces, then a word or one other character."""
    return _STEP.findall(plain)


def word_spans(plain: str) -> list[tuple[int, int]]:
    """Where the runs of word characters are."""
    return [found.span() for found in WORD.finditer(plain)]


def ends_in_word(plain: str) -> bool:
    """Whether another letter would continue the text's last word."""
    return _WORD_CHARACTER.match(plain[-1:]) is not None


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    """The word's lower-case stem; the lower-case word where the language has no stemmer."""
    stemmer = _stemmer(base_language(language))
    if stemmer is None:
        return word.lower()
    with _STEMMING:
        return str(stemmer.stemWord(word.lower()))


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer  # It loads every language's stemmer, which most commands do not need.

    name = _SNOWBALL.get(language)
    return snowballstemmer.stemmer(name) if name in snowballstemmer.algorithms() else None
