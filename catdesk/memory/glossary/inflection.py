"""Which words of a text can be forms of a term's word."""

import unicodedata
from functools import lru_cache

from catdesk.text.words import WORD_OR_MARK, stem

Token = tuple[str, int, int]
"""A word or punctuation mark, with its start and end."""

HYPHENS = "-\u2010\u2011\u00ad"

# These inflect by endings, and Snowball has no stemmer for them.
_UNSTEMMED = {"be", "bg", "bs", "hr", "is", "lv", "mk", "sk", "sl", "sq", "uk"}
_VOWELS = "aeiouyáéíýāēīаеиоуыэюяіїєьй"
_IRREGULAR = {
    "children": "child", "men": "man", "feet": "foot", "teeth": "tooth", "mice": "mouse",
    "people": "person", "ves": "f", "ives": "ife", "ices": "ex", "rices": "rix", "dices": "dix",
    "yses": "ysis", "eses": "esis", "oses": "osis", "ises": "isis", "axes": "axis",
    "teria": "terion", "mena": "menon", "ae": "a", "ii": "ius",
}  # fmt: skip


def tokens(plain: str) -> list[Token]:
    """Hyphens count as spaces, so that "first-aid kit" is "first aid kit"."""
    found = (each for each in WORD_OR_MARK.finditer(plain) if each[0] not in HYPHENS)
    return [(each[0], *each.span()) for each in found]


def folded(text: str) -> str:
    """In lower case and without accents, which inflection often changes."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=200_000)
def word_key(word: str, language: str) -> str:
    """What a term's word is filed under. `language` is a base language."""
    word = _plain(word)
    # Snowball's English would make one word of operator, operation and operate.
    if language == "en":
        return _singular(word)
    if language in _UNSTEMMED:
        return word[:4] + word[4:].rstrip(_VOWELS) if len(word) > 4 else word
    return stem(word, language) if len(word) > 3 else word


@lru_cache(maxsize=200_000)
def possible_keys(word: str, language: str) -> frozenset[str]:
    """The keys of all the words of which this one can be a form."""
    word = _plain(word)
    if language == "en":
        bases = _english_bases(word)
    elif language in _UNSTEMMED:
        bases = [word[:-cut] for cut in (1, 2, 3) if len(word) - cut >= 4]
    else:
        bases = [word[:-1]] if len(word) > 3 and word[-1] in "sx" else []
        if language == "fr" and word.endswith("aux"):
            bases.append(word[:-3] + "ail")
    keys = {word_key(base, language) for base in (word, *bases)}
    if language != "en" and stem(word[:3], language) == stem(word, language):
        keys.add(word[:3])  # Short words are filed as they are: Tür, for Türen.
    return frozenset(keys)


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "news")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "tches", "xes")) else word[:-1]


def _english_bases(word: str) -> list[str]:
    bases = [word[: -len(end)] + base for end, base in _IRREGULAR.items() if word.endswith(end)]
    if word.endswith("s") and not word.endswith("ss") and len(word) > 3:
        bases.append(word[:-1])
    if word.endswith(("ses", "zes", "ches", "oes")):
        bases.append(word[:-2])
    for ending in ("ed", "ing"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 1 and not word.endswith("eed"):
            bases.append(root + "e")
            if len(root) > 2:
                bases.append(root)
                if root[-1] == root[-2]:
                    bases.append(root[:-1])
                elif root[-1] == "i":
                    bases.append(root[:-1] + "y")
    return bases
