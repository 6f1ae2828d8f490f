"""Word documents: WordprocessingML of ECMA-376, Transitional and Strict."""

from catdesk.formats.docx.document import WordDocument
from catdesk.formats.office.chart_data import update_chart_data
from catdesk.formats.office.passages import contents_of, translate
from catdesk.formats.office.scripts import Locale
from catdesk.formats.units import Contents, Translations
from catdesk.text.languages import LanguagePair


def read(data: bytes, target_language: str | None) -> Contents:
    return contents_of(WordDocument(data).passages())


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    document, locale = WordDocument(data), Locale.of(languages)
    translate(document.package, document.passages(), translations, locale)
    document.finish(locale)
    update_chart_data(document.package, document.graphics, languages)
    return document.package.saved()
