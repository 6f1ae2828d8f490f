"""The Hunspell dictionaries on this computer: the user's, the system's and LibreOffice's."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import langcodes

from catdesk.checks.spelling.speller import Speller
from catdesk.folders import data_folder
from catdesk.text.languages import base_language

_NAME = re.compile(
    r"([a-z]{2,3}(?:[_-][A-Z][a-z]{3})?(?:[_-](?:[A-Z]{2}|\d{3}))?(?:[_-]valencia)?)(?:[_-].*)?"
)
_OFFICE_EXTENSIONS = "share/extensions/dict-*"
_USER_EXTENSIONS = "4/user/uno_packages/cache/uno_packages/*/*"


@dataclass(frozen=True, slots=True)
class Dictionary:
    """An installed Hunspell dictionary."""

    language: str
    words_file: Path
    """The .dic file; its .aff file is beside it."""


def own_folder() -> Path:
    return data_folder("dictionaries")


def installed_dictionaries() -> list[Dictionary]:
    """One for each language and region. The user's own come before any other."""
    found: dict[str, Dictionary] = {}
    for folder in _folders():
        for path in sorted(folder.glob("*.dic")):
            language = language_of(path.stem)
            if language and path.with_suffix(".aff").is_file():
                found.setdefault(language, Dictionary(language, path))
    return list(found.values())


def dictionary_for(language: str) -> Dictionary | None:
    dictionaries = {each.language: each for each in installed_dictionaries()}
    best = best_locale(language, dictionaries)
    return dictionaries[best] if best else None


def open_speller(language: str, client: Path | None = None) -> Speller | None:
    """None if there is no dictionary. Loading one takes a few tenths of a second."""
    dictionary = dictionary_for(language)
    return Speller(dictionary.words_file, language, client) if dictionary else None


def best_locale(language: str, locales: Iterable[str]) -> str | None:
    """The language's own variety and region if there, else its main one; never another script."""
    base = "nb" if base_language(language) == "no" else base_language(language)
    wanted = langcodes.get(language).maximize()
    main = langcodes.get(base).maximize().territory
    ranks = {
        locale: (
            tag.variants != wanted.variants,
            tag.territory != wanted.territory,
            tag.territory != main,
        )
        for locale in locales
        if base_language(locale) == base and langcodes.tag_is_valid(locale)
        if (tag := langcodes.get(locale).maximize()).script == wanted.script
    }
    return min(ranks, key=ranks.__getitem__, default=None)


def language_of(file_stem: str) -> str | None:
    """The language that a dictionary is named after: de-DE for de_DE_frami."""
    found = _NAME.fullmatch(file_stem)
    code = found[1].replace("_", "-") if found else ""
    return code if code and langcodes.tag_is_valid(code) else None


def _folders() -> Iterator[Path]:
    home = Path.home()
    yield own_folder()
    yield from map(Path, filter(None, os.environ.get("DICPATH", "").split(os.pathsep)))
    for share in (home / ".local/share", Path("/usr/local/share"), Path("/usr/share")):
        yield from (share / "hunspell", share / "myspell", share / "myspell/dicts")
    yield from (home / "Library/Spelling", Path("/Library/Spelling"))
    extensions = [
        (home / ".config/libreoffice", _USER_EXTENSIONS),
        (home / "Library/Application Support/LibreOffice", _USER_EXTENSIONS),
        (home / "AppData/Roaming/LibreOffice", _USER_EXTENSIONS),
        (Path("/usr/lib/libreoffice"), _OFFICE_EXTENSIONS),
        (Path("/opt"), f"libreoffice*/{_OFFICE_EXTENSIONS}"),
        (Path("/Applications/LibreOffice.app/Contents/Resources"), "extensions/dict-*"),
    ]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)"):
        if programs := os.environ.get(variable):
            extensions.append((Path(programs, "LibreOffice"), _OFFICE_EXTENSIONS))
    for root, pattern in extensions:
        for extension in sorted(root.glob(pattern)):
            yield extension
            yield from (inner for inner in sorted(extension.glob("*")) if inner.is_dir())
    # The Hunspell library comes with American English.
    if (library := find_spec("hunspell")) and library.origin:
        yield Path(library.origin).with_name("dictionaries")
