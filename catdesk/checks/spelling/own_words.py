"""The words that the user has added: a text file for each language, and for each client's."""

from collections.abc import Iterable
from pathlib import Path

from catdesk.files import read_file, write_file
from catdesk.folders import data_folder
from catdesk.text.encoding import decode
from catdesk.text.languages import base_language


def own_words(language: str, client: Path | None = None) -> list[str]:
    """Those kept in a client's folder or, without one, those for every job."""
    path = _path(language, client)
    return decode(read_file(path), [language]).split() if path.exists() else []


def save_own_words(language: str, words: Iterable[str], client: Path | None = None) -> None:
    lines = sorted(set(words), key=lambda word: (word.casefold(), word))
    write_file(_path(language, client), "".join(f"{w}\n" for w in lines).encode("utf-8-sig"))


def _path(language: str, client: Path | None) -> Path:
    name = f"{base_language(language)}.txt"
    return client / f"words-{name}" if client else data_folder("words") / name
