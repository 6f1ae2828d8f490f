"""Bytes to text, for files that do not declare their encoding."""

from collections.abc import Sequence

import chardet
import langcodes
from chardet.registry import REGISTRY

from catdesk.errors import CatdeskError

# Nobody saves documents in these 7-bit mail encodings, and plain ASCII can look like them.
_NOT_FOR_FILES = ("utf-7", "hz")
# These put other letters where Windows-1252 has signs such as ½, and a text seldom tells which.
_RIVALS_OF_1252 = ("iso8859-10", "iso8859-14", "iso8859-15")
# Any Macintosh or DOS code page more makes some short Windows files misread: see the benchmarks.
_USUAL = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
# Whose code pages serve a language, or else a script, that chardet does not list.
_WRITTEN_LIKE = {"bs": "hr", "hsb": "cs", "az": "tr", "kk": "ru", "ur": "ar", "gd": "ga"}
_BY_SCRIPT = {"Latn": "en", "Cyrl": "ru", "Arab": "ar", "Hebr": "he", "Hans": "zh", "Hant": "zh"}


def decode(data: bytes, languages: Sequence[str] = ()) -> str:
    """Without any byte order mark; line ends are as in the file."""
    return data.decode(detect_encoding(data, languages))


def detect_encoding(data: bytes, languages: Sequence[str] = ()) -> str:
    """Unicode or one of the languages' own code pages; any code page if they are not known."""
    encoding = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        compat_names=False,
        include_encodings=encodings_of(languages) if languages and all(languages) else None,
        exclude_encodings=_NOT_FOR_FILES,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise CatdeskError("This is not a text file, or it is damaged. Save it again as UTF-8.")
    return encoding


def encodings_of(languages: Sequence[str]) -> list[str]:
    usual = [e for e in REGISTRY.values() if e.era & _USUAL and e.name not in _RIVALS_OF_1252]
    listed = {code for each in usual for code in each.languages}
    wanted = set()
    for tag in map(langcodes.get, languages):
        own = _WRITTEN_LIKE.get(tag.language or "", tag.language)
        wanted.add(own if own in listed else _BY_SCRIPT.get(tag.maximize().script or ""))
    # Unicode and ASCII belong to no language.
    return [each.name for each in usual if not each.languages or wanted & set(each.languages)]
