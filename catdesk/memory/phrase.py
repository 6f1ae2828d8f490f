"""A phrase to find in the concordance, whatever its case, spacing or style of quotation marks."""

import re
import unicodedata

from catdesk.errors import CatdeskError
from catdesk.text.words import BREAK_HINTS, without_hints

MAX_PHRASE_CHARACTERS = 2000
_ALIKE = ("'’‘ʼ", '"“”„«»', "-‐‑–")
_RUN = re.compile(r"[^\W_]{3,}")


class Phrase:
    """The text that a concordance search looks for."""

    def __init__(self, typed: str) -> None:
        require_findable(typed)
        self.text = unicodedata.normalize("NFC", without_hints(typed)).strip()
        words = (f"[{BREAK_HINTS}]*".join(map(_either, word)) for word in self.text.split())
        self._pattern = re.compile(r"\s+".join(words) or "(?!)", re.IGNORECASE)

    @property
    def trigrams(self) -> list[str]:
        """Runs of three letters that any text with the phrase has, in one case or another."""
        runs = _RUN.findall(self.text)
        return list(dict.fromkeys(run[at : at + 3] for run in runs for at in range(len(run) - 2)))

    def spans(self, plain: str) -> list[tuple[int, int]]:
        return [found.span() for found in self._pattern.finditer(plain)]

    def occurs_in(self, plain: str) -> bool:
        return self._pattern.search(plain) is not None


def require_findable(typed: str) -> None:
    if len(typed) > MAX_PHRASE_CHARACTERS:
        raise CatdeskError(
            f"The text to find has more than {MAX_PHRASE_CHARACTERS:,} characters. "
            "Search for a part of it."
        )


def _either(character: str) -> str:
    return next((f"[{kind}]" for kind in _ALIKE if character in kind), re.escape(character))
