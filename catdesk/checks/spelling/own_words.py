"""The words that the user has added, in one text file for each language."""

from collections.abc import Iterable
from pathlib import Path

from catdesk.files import read_file, write_file
from catdesk.folders import data_folder
from catdesk.text.encoding import decode
from catdesk.text.languages import base_language


def own_words(language: str) -> list[str]:
    path = _path(language)
    return decode(read_file(path)).split() if path.exists() else []


def save_own_words(language: str, words: Iterable[str]) -> None:
    lines = sorted(set(words), key=lambda word: (word.casefold(), word))
    write_file(_path(language), "".join(f"{word}\n" for word in lines).encode("utf-8-sig"))


def _path(language: str) -> Path:
    return data_folder("words") / f"{base_language(language)}.txt"
