"""Which format reads which file."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from typing import cast

from catdesk.errors import CatdeskError, about
from catdesk.formats.embedded import LiteralTranslations, with_tags
from catdesk.formats.units import Contents, Format, FormatError, NoTextError, Reading, Translations
from catdesk.text.languages import LanguagePair

# Modules are loaded on first use, which keeps the window's start quick.
FORMATS = {
    "plain": (".txt", ".text"),
    "docx": (".docx", ".docm", ".dotx", ".dotm"),
    "pptx": (".pptx", ".pptm", ".ppsx", ".potx"),
    "xlsx": (".xlsx", ".xlsm", ".xltx"),
    "odt": (".odt", ".ott"),
    "idml": (".idml",),
    "xliff": (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf"),
    "mqxlz": (".mqxlz",),
    "po": (".po", ".pot"),
    "html": (".html", ".htm", ".xhtml"),
    "markdown": (".md", ".markdown"),
    "srt": (".srt",),
    "vtt": (".vtt",),
}
SUFFIXES = {suffix: module for module, suffixes in FORMATS.items() for suffix in suffixes}
BILINGUAL_SUFFIXES = (*FORMATS["xliff"], *FORMATS["mqxlz"], *FORMATS["po"])

_ADVICE = {
    ".pdf": "PDF files cannot be translated in place. Ask for the document that it was made from, "
    "or convert it to .docx.",
    ".doc": "This is Word's old format. Save it as .docx in Word or LibreOffice.",
    ".rtf": "RTF is not supported. Save it as .docx in Word or LibreOffice.",
    ".ppt": "This is PowerPoint's old format. Save it as .pptx in PowerPoint or LibreOffice.",
    ".xls": "This is Excel's old format. Save it as .xlsx in Excel or LibreOffice.",
    ".odp": "OpenDocument presentations are not supported. Save it as .pptx.",
    ".ods": "OpenDocument spreadsheets are not supported. Save it as .xlsx.",
    ".indd": "This is InDesign's own format. Ask for it as IDML, which InDesign exports.",
    ".pages": "Pages documents are not supported. Export it from Pages as .docx.",
    ".csv": "CSV files are not supported as documents. Save it as .xlsx in Excel or LibreOffice.",
    ".mo": "This is a compiled catalogue. Ask for the .po file that it was made from.",
    ".zip": "This is an archive. Unpack it, and add the documents in it.",
    ".sdlppx": "This is a Trados package. Open it by itself, or add it to the project.",
    ".mqout": "This is a memoQ handoff package. Ask for its documents as .mqxlz files.",
    ".tmx": "This is a translation memory, not a document. Import it into a memory.",
    ".sdltm": "This is a Trados memory, not a document. Import it into a memory.",
    ".tbx": "This is a glossary, not a document. Import it into a glossary.",
}
# How files start that are often given another format's ending.
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}


def read_document(
    name: str, data: bytes, target_language: str | None = None, source_language: str | None = None
) -> Contents:
    with about(name):
        reader = _format(name)
        if not data:
            raise FormatError("The file is empty. Ask for it again.")
        if PurePath(name).name.startswith("~$"):
            raise FormatError(
                "This is the lock file that Office keeps beside an open document. "
                "Add the document itself."
            )
        if real := _SIGNATURES.get(data[:5]):
            raise FormatError(f"It is a {real} file, whatever its name says. {_ADVICE[real]}")
        contents = reader.read(data, LanguagePair(source_language or "", target_language or ""))
        if not contents.units:
            raise NoTextError("There is no text to translate in it. Is it the right file?")
        if _has_strings(name):
            units = [with_tags(unit, target_language or "") for unit in contents.units]
            return replace(contents, units=units)
        return contents


def write_document(
    name: str, data: bytes, translations: Translations, languages: LanguagePair
) -> bytes:
    """By the latest rules under which every translated unit is found again."""

    def written(reading: Reading) -> bytes:
        attempt = translations.under(reading)
        given = LiteralTranslations(attempt, languages.target) if _has_strings(name) else attempt
        result = _format(name).write(data, given, languages)
        attempt.require_all_placed()
        return result

    with about(name):
        try:
            return written(Reading.LATEST)
        except CatdeskError:
            with suppress(CatdeskError):
                return written(Reading.FIRST)
            raise


def _has_strings(name: str) -> bool:
    """Whether the file may hold a program's strings, with markup of their own."""
    return SUFFIXES.get(PurePath(name).suffix.lower()) in ("po", "xliff", "mqxlz")


def _format(name: str) -> Format:
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        known = ", ".join(suffixes[0] for suffixes in FORMATS.values())
        general = f"This kind of file is not supported. Save it as one of {known}."
        raise FormatError(_ADVICE.get(suffix, general))
    return cast(Format, import_module(f"catdesk.formats.{SUFFIXES[suffix]}"))
