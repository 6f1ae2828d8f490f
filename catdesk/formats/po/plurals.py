"""The plural forms of a language, as gettext counts them."""

import gettext
import re
from dataclasses import dataclass
from functools import lru_cache

from catdesk.text.languages import base_language

_HEADER = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=\s*([^;]+)")
_FEW = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20)"
_LANGUAGES = {
    "nplurals=1; plural=0;": "bo dz id ig ja jv km ko lo ms my su th vi wo yo yue zh",
    "nplurals=2; plural=(n != 1);": "af az bg ca da de el en eo es et eu fi fo fy gl he hu it ka "
    "kk ky lb ml mn mr nb ne nl nn no pt sq sv sw ta te tr ur uz",
    "nplurals=2; plural=(n > 1);": "am bn br fa fil fr gu hi hy kn ln mg oc pa pt-BR ti tl",
    "nplurals=2; plural=(n%10!=1 || n%100==11);": "is mk",
    "nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;": "cs sk",
    f"nplurals=3; plural=(n==1 ? 0 : {_FEW} ? 1 : 2);": "pl",
    f"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : {_FEW} ? 1 : 2);": "be bs hr ru sr uk",
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);": (
        "lt"
    ),
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);": "lv",
    "nplurals=3; plural=(n==1 ? 0 : (n==0 || (n%100>0 && n%100<20)) ? 1 : 2);": "ro",
    "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);": (
        "dsb hsb sl"
    ),
    "nplurals=4; plural=(n==1 ? 0 : n==2 ? 1 : n!=8 && n!=11 ? 2 : 3);": "cy",
    "nplurals=4; plural=(n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>2 && n<20 ? 2 : 3);": "gd",
    "nplurals=4; plural=(n==1 ? 0 : n==0 || (n%100>1 && n%100<11) ? 1 : "
    "n%100>10 && n%100<20 ? 2 : 3);": "mt",
    "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4);": "ga",
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : "
    "n%100>=11 ? 4 : 5);": "ar",
}
_RULES = {code: rule for rule, codes in _LANGUAGES.items() for code in codes.split()}
_EXAMPLES = 5


@dataclass(frozen=True, slots=True)
class Plurals:
    """A gettext plural rule."""

    header: str
    """The value of Plural-Forms."""
    numbers: list[list[int]]
    """For each form, the numbers up to 1,000 that take it."""

    def is_frequent(self, form: int) -> bool:
        """Whether the form serves so many numbers that it has to show which."""
        return len(self.numbers[form]) > _EXAMPLES

    def description(self, form: int) -> str:
        examples = ", ".join(map(str, self.numbers[form][:_EXAMPLES])) or "fractions"
        return f"Plural form for {examples}{'…' if self.is_frequent(form) else ''}"


def plurals_for(language: str | None, header: str, header_language: str | None) -> Plurals:
    """The file's own rule if it is meant for that language, and otherwise the usual one."""
    own = _parsed(header)
    language = language or header_language or ""
    usual = _parsed(_RULES.get(language) or _RULES.get(base_language(language), ""))
    if own and usual and header_language is None:
        # Templates often carry the rule of English.
        return own if own.numbers == usual.numbers or len(own.numbers) > 2 else usual
    if own and base_language(header_language or language) == base_language(language):
        return own
    return usual or own or plurals_for("en", "", None)


@lru_cache(maxsize=64)
def _parsed(header: str) -> Plurals | None:
    found = _HEADER.search(header)
    if found is None:
        return None
    numbers: list[list[int]] = [[] for _ in range(int(found[1]))]
    try:
        form_of = gettext.c2py(found[2])
        for number in range(1001):
            numbers[form_of(number)].append(number)
    except (ValueError, SyntaxError, ArithmeticError, IndexError):
        return None
    return Plurals(header, numbers)
