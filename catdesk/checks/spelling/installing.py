"""Getting a dictionary: from a file that the user has, or from LibreOffice's collection."""

import io
import re
import zipfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote

from catdesk.checks.spelling.dictionaries import Dictionary, best_locale, language_of, own_folder
from catdesk.errors import CatdeskError
from catdesk.files import MEGABYTE, read_file, replacing
from catdesk.formats.units import FormatError
from catdesk.formats.xml import parse_xml
from catdesk.progress import Progress, unwatched
from catdesk.text.languages import base_language, language_name

if TYPE_CHECKING:
    import httpx2

_COMMIT = "f2ff99058268502bdcf4cad25c1ca2935ad8aa7d"
"""Files move between commits. The folders below are this one's."""
COLLECTION = f"https://raw.githubusercontent.com/LibreOffice/dictionaries/{_COMMIT}"
MAX_DICTIONARY_BYTES = 200 * MEGABYTE

_FOLDERS = """af_ZA an_ES ar as_IN be_BY bg_BG bn_BD bo br_FR bs_BA ca ckb cs_CZ da_DK de el_GR en
eo es et_EE fa_IR fr_FR gd_GB gl gu_IN he_IL hi_IN hr_HR hu_HU id is it_IT kn_IN ko_KR lo_LA lt_LT
lv_LV mn_MN mr_IN ne_NP nl_NL oc_FR or_IN pl_PL pt_BR pt_PT ro ru_RU si_LK sk_SK sl_SI sq_AL sr
sv_SE sw_TZ ta_IN te_IN th_TH tr_TR uk_UA vi"""
_WITH_SUBFOLDER = ("ca", "ckb", "fr_FR", "sv_SE")
"""Their index names the files as installed, without the subfolder that they are kept in."""
_REGISTRY_NAME = "{http://openoffice.org/2001/registry}name"
_WORD_COUNT = re.compile(rb"(?:\xef\xbb\xbf)?\s*[1-9]\d*\b[^\n]*\n\s*\S")
_TIMEOUT_SECONDS = 20
_ELSEWHERE = "Get a Hunspell dictionary (.oxt, or .dic with .aff) elsewhere, and add that file."


def can_download(language: str) -> bool:
    return _collection_folder(language) is not None


def download_dictionary(language: str, progress: Progress = unwatched) -> Dictionary:
    """Only the names of the files are sent."""
    import httpx2  # The window starts without these.

    from catdesk.network import downloading

    name = language_name(language)
    if folder := _collection_folder(language):
        address = f"{COLLECTION}/{folder}"
        with (
            downloading(f"The {name} dictionary"),
            httpx2.Client(timeout=_TIMEOUT_SECONDS) as client,
        ):
            fetch = partial(_fetch, client, progress=progress)
            try:
                listed = _listed(fetch(f"{address}/dictionaries.xcu"))
                if locale := best_locale(language, listed):
                    within = "dictionaries/" if folder in _WITH_SUBFOLDER else ""
                    stem = f"{address}/{within}{quote(listed[locale])}"
                    return _install(locale, fetch(f"{stem}.aff"), fetch(f"{stem}.dic"))
            except FormatError as error:
                raise CatdeskError(
                    f"The {name} dictionary could not be downloaded: what came is no dictionary. "
                    "If this network asks you to sign in, do that and try again."
                ) from error
    raise CatdeskError(f"catdesk knows of no {name} dictionary to download. {_ELSEWHERE}")


def add_dictionary(path: Path, language: str | None = None) -> list[Dictionary]:
    """Copy a .dic or .aff file with its partner, or those in an .oxt, .xpi or .zip archive.

    `language` is needed only where the names of the files do not tell it.
    """
    try:
        if path.suffix.lower() not in (".dic", ".aff"):
            return _add_archive(read_file(path, MAX_DICTIONARY_BYTES), language)
        pair = [path.with_suffix(suffix) for suffix in (".aff", ".dic")]
        for part in pair:
            if not part.is_file():
                raise FormatError(f"A dictionary is two files. Put {part.name} beside it.")
        affixes, words = (read_file(part, MAX_DICTIONARY_BYTES) for part in pair)
        return [_install(language_of(path.stem) or language, affixes, words)]
    except FormatError as error:
        raise CatdeskError(f"{path.name}: {error}") from error


def _add_archive(data: bytes, language: str | None) -> list[Dictionary]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 5 * MAX_DICTIONARY_BYTES:
                raise FormatError("It is too large to be a dictionary.")
            names = set(archive.namelist())
            stems = sorted(n[:-4] for n in names if n.endswith(".dic") and f"{n[:-4]}.aff" in names)
            index = "dictionaries.xcu"
            listed = _listed(archive.read(index)) if index in names else {}
            first_locale = {stem: locale for locale, stem in reversed(listed.items())}
            files = {}
            # Of two for one language, the one that the extension itself uses is read last.
            for stem in sorted(stems, key=first_locale.__contains__):
                locale = language_of(PurePosixPath(stem).name) or first_locale.get(stem, language)
                files[locale] = archive.read(f"{stem}.aff"), archive.read(f"{stem}.dic")
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise FormatError(f"It is not a dictionary, or it is damaged. {_ELSEWHERE}") from error
    if not files:
        raise FormatError(f"It holds no spelling dictionary. {_ELSEWHERE}")
    for locale, (_, words) in files.items():
        _vetted(locale, words)
    return [_install(locale, *pair) for locale, pair in files.items()]


def _vetted(language: str | None, words: bytes) -> str:
    if not _WORD_COUNT.match(words):
        raise FormatError("It is not a Hunspell word list, which starts with the number of words.")
    if language is None:
        raise FormatError("Its name does not tell its language. Name it like de_DE, or give one.")
    return language


def _install(language: str | None, affixes: bytes, words: bytes) -> Dictionary:
    language = _vetted(language, words)
    path = own_folder() / f"{language.replace('-', '_')}.dic"
    with replacing(path) as new_words, replacing(path.with_suffix(".aff")) as new_affixes:
        new_words.write_bytes(words)
        new_affixes.write_bytes(affixes)
    return Dictionary(language, path)


def _listed(configuration: bytes) -> dict[str, str]:
    """From a LibreOffice extension's dictionaries.xcu: each locale's files, without the suffix."""
    found = {}
    for node in parse_xml(configuration).iter("node"):
        values = {
            prop.get(_REGISTRY_NAME): " ".join(map(str, prop.itertext())).split()
            for prop in node.iterchildren("prop")
        }
        words = [place for place in values.get("Locations", []) if place.endswith(".dic")]
        if values.get("Format") == ["DICT_SPELL"] and words:
            for locale in filter(None, map(language_of, values.get("Locales", []))):
                found[locale] = words[0].removeprefix("%origin%/").removesuffix(".dic")
    return found


def _collection_folder(language: str) -> str | None:
    base = base_language(language)
    if base in ("nb", "nn", "no"):
        return "no"
    folders = [folder for folder in _FOLDERS.split() if base_language(folder) == base]
    return best_locale(language, folders) or next(iter(folders), None)


def _fetch(client: "httpx2.Client", address: str, progress: Progress) -> bytes:
    data = bytearray()
    with client.stream("GET", address, follow_redirects=True) as response:
        size = int(response.raise_for_status().headers.get("Content-Length") or 0)
        for block in response.iter_bytes():
            data += block
            progress(response.num_bytes_downloaded, size)
            if len(data) > MAX_DICTIONARY_BYTES:
                raise FormatError("It is too large to be a dictionary.")
    return bytes(data)
