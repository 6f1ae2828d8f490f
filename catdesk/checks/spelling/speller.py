"""Checking words against a Hunspell dictionary and the user's own."""

import sys
import threading
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import regex

from catdesk.checks.spelling.own_words import own_words, save_own_words
from catdesk.errors import CatdeskError

_WORD = regex.compile(r"[\w\u00ad]+(?:['’·-][\w\u00ad]+)*")
_NOT_A_WORD = regex.compile(r"[\d_]|\p{L}\p{Lu}|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}]")
_JOINERS = regex.compile(r"['-]")
_LONGEST_WORD = 100
# Hunspell's names for encodings that Python knows by another, and would take for ASCII.
_CODECS = {"microsoft-cp1251": "cp1251", "TIS620-2533": "tis_620"}


class Speller:
    """A spelling checker for one language. Threads may share it."""

    def __init__(self, words_file: Path, language: str, client: Path | None = None) -> None:
        """`client` is the folder of the job's client."""
        from hunspell import Hunspell

        self.language, self._client = language, client
        try:
            # On Windows, the default encoding cannot spell every folder's name.
            self._hunspell = Hunspell(
                words_file.stem, str(words_file.parent), system_encoding=sys.getfilesystemencoding()
            )
            with words_file.with_suffix(".aff").open("rb") as affixes:
                declared = next((line for line in affixes if line.startswith(b"SET ")), b"")
        except OSError as error:
            raise CatdeskError(f"{words_file} cannot be read. Add the dictionary again.") from error
        if codec := _CODECS.get(declared[4:].strip().decode("latin-1")):
            self._hunspell._dic_encoding = codec
        self._lock = threading.Lock()
        self._in_dictionary = lru_cache(maxsize=100_000)(self._look_up)
        self.reload_own_words()

    def misspelled(
        self, plain: str, source: str = "", terms: str = ""
    ) -> Iterator[tuple[int, int]]:
        """Codes, acronyms, the words of `terms`, and names that `source` has too are let be."""
        known = {word for word in regex.findall(r"\w+", source) if not word.islower()}
        known |= {f"{name}s" for name in known}  # their plurals and genitives
        known.update(regex.findall(r"\w+", terms))
        for found in _WORD.finditer(plain):
            word = _normal(found[0])
            if len(word) < 2 or len(word) > _LONGEST_WORD or _NOT_A_WORD.search(word):
                continue
            # Abbreviations are listed with their stop, and halves of compounds with their hyphen.
            after = plain[found.end() : found.end() + 1]
            if after == ":" == plain[found.start() - 1 : found.start()]:
                continue  # a role of reStructuredText, or an emoji's name
            if self._knows(word) or (after in (".", "-") and self._knows(word + after)):
                continue
            parts = _JOINERS.split(word)
            if known.isdisjoint(parts) or not all(
                part in known or len(part) == 1 or self._knows(part) for part in parts
            ):
                yield found.span()

    def corrections(self, word: str) -> list[str]:
        with self._lock:
            try:
                found: list[str] = list(self._hunspell.suggest(_normal(word)))
            except UnicodeEncodeError:
                return []
        return [each.replace("'", "’") for each in found] if "’" in word else found

    def learn(self, word: str) -> None:
        """For the client's jobs in this language or, in a job without a client, for all."""
        known = own_words(self.language, self._client)
        save_own_words(self.language, [*known, word], self._client)
        self.reload_own_words()

    def reload_own_words(self) -> None:
        words = {
            _normal(w) for kept in {None, self._client} for w in own_words(self.language, kept)
        }
        self._own = words | {word[0].upper() + word[1:] for word in words if word}

    def _knows(self, word: str) -> bool:
        return word in self._own or self._in_dictionary(word)

    def _look_up(self, word: str) -> bool:
        with self._lock:
            try:
                return bool(self._hunspell.spell(word))
            except UnicodeEncodeError:  # The dictionary's encoding lacks one of the letters.
                return False


def _normal(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("’", "'").replace("\u00ad", "")
