"""memoQ's zipped bilingual file: an MQXLIFF document, and a skeleton that goes back as it came."""

from catdesk.formats import xliff
from catdesk.formats.office.package import Package, not_a
from catdesk.formats.units import Contents, Translations
from catdesk.text.languages import LanguagePair

_KIND = "a memoQ bilingual file"


def read(data: bytes, languages: LanguagePair) -> Contents:
    package, part = _opened(data)
    return xliff.read(package.bytes_of(part), languages)


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    package, part = _opened(data)
    document = package.bytes_of(part)
    if (written := xliff.write(document, translations, languages)) != document:
        package.replace(part, written)
    return package.saved()


def _opened(data: bytes) -> tuple[Package, str]:
    if not data.startswith(b"PK"):
        raise not_a(_KIND)
    package = Package(data)
    parts = [part for part in package.parts if part.lower().endswith(".mqxliff")]
    if len(parts) != 1:
        raise not_a(_KIND)
    return package, parts[0]
