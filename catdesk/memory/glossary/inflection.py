"""Which words of a text can be forms of a term's word."""

import unicodedata
from functools import lru_cache

import regex

from catdesk.text.words import BREAK_HINTS, SPACELESS, stem, without_hints

_LETTERS = rf"[\w--{SPACELESS}]+"

Token = tuple[str, int, int]
"""A word or punctuation mark, with its start and end."""

HYPHENS = "-\u2010\u2011"

_TOKEN = regex.compile(
    rf"{SPACELESS}\p{{M}}*|{_LETTERS}(?:[{BREAK_HINTS}]+{_LETTERS})*"
    rf"|(?![\s{HYPHENS}{BREAK_HINTS}])\X",
    regex.VERSION1,
)
# Korean writes its particles, the copula and the verbs 하다 and 되다 on to the noun.
_KOREAN_ENDINGS = regex.compile(
    r"들?(?:(?:에게|에서|으?로|한테|부터|까지|보다|처럼|마다|조차|밖에|이?나|이?란|이?랑|이?며|이?고|대로"
    r"|께서?|[이가은는을를의에와과도만서써뿐별용]){0,3}|[이입인일였예여라다하합한할함해했되됩된될됨돼됐시].*)"
)
# And Hebrew and Arabic put "and", "the" and some prepositions before it.
_PREFIXES = {
    "he": regex.compile(r"ו?(?:כ?ש|מש|לכש)?(?:[בלכמ]?ה?)"),
    "ar": regex.compile(r"[وف]?(?:[بك]?(?:ال)?|لل?)"),
}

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
    """Hyphens count as spaces, as in "first-aid kit", and soft hyphens as nothing."""
    return [(without_hints(each[0]), *each.span()) for each in _TOKEN.finditer(plain)]


def folded(text: str) -> str:
    """In lower case and without accents, which inflection often changes."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", without_hints(text).casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=200_000)
def word_key(word: str, language: str) -> str:
    """What a term's word is filed under. `language` is a base language."""
    word = _plain(word)
    if language == "he":
        word = folded(word)  # without vowel points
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
    elif language == "ko":
        bases = [word[:n] for n in range(1, len(word)) if _KOREAN_ENDINGS.fullmatch(word, n)]
    elif language in _PREFIXES:
        starts = (
            n for n in range(min(6, len(word) - 1)) if _PREFIXES[language].fullmatch(word, 0, n)
        )
        bases = [base for n in starts for base in _unsuffixed(word[n:], language)]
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


def _unsuffixed(word: str, language: str) -> list[str]:
    """A Hebrew word, and the singulars of which it can be the plural or the construct state."""
    root = next(
        (word[: -len(end)] for end in ("יים", "ים", "ות", "י", "ת") if word.endswith(end)), ""
    )
    if language != "he" or len(root) < 2:
        return [word]
    final = root[:-1] + root[-1].translate(str.maketrans("כמנפצ", "ךםןףץ"))
    return [word, final, f"{root}ה", f"{root}ת", f"{root}י"]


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
