"""Excel workbooks: SpreadsheetML of ECMA-376, Transitional and Strict."""

from catdesk.formats.office.passages import contents_of, translate
from catdesk.formats.office.scripts import Locale
from catdesk.formats.units import Contents, Translations
from catdesk.formats.xlsx.tables import ExcelTables
from catdesk.formats.xlsx.workbook import Workbook
from catdesk.text.languages import LanguagePair


def read(data: bytes, languages: LanguagePair) -> Contents:
    workbook = Workbook(data)
    # Made here too, so that a damaged table is refused now and not at export.
    ExcelTables(workbook)
    return contents_of(workbook.passages())


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    workbook, locale = Workbook(data), Locale.of(languages)
    tables = ExcelTables(workbook)
    if translate(workbook.package, workbook.passages(), translations, locale):
        tables.follow_headers()
        if locale.turned:
            workbook.turn(locale)
    return workbook.package.saved()
