"""Excel workbooks: SpreadsheetML of ECMA-376, Transitional and Strict."""

from catdesk.formats.office.passages import contents_of, translate
from catdesk.formats.office.scripts import Locale
from catdesk.formats.units import Contents, Translations
from catdesk.formats.xlsx.comparisons import ComparedTexts
from catdesk.formats.xlsx.locks import WorkbookLocks
from catdesk.formats.xlsx.references import WorkbookReferences
from catdesk.formats.xlsx.sheet_names import SheetNames
from catdesk.formats.xlsx.tables import ExcelTables
from catdesk.formats.xlsx.workbook import Workbook
from catdesk.text.languages import LanguagePair


def read(data: bytes, languages: LanguagePair) -> Contents:
    workbook = Workbook(data)
    references = WorkbookReferences(workbook)
    has_macros = bool(workbook.package.related(workbook.main, "vbaProject"))
    locks = WorkbookLocks(references, has_macros)
    passages = [*workbook.passages(locks.strings), *ComparedTexts(workbook, references).choices()]
    return contents_of(passages and [*passages, *SheetNames(workbook).passages(locks.sheets)])


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    workbook, locale = Workbook(data, translations.reading), Locale.of(languages)
    references = WorkbookReferences(workbook)
    tables, names = ExcelTables(workbook, references), SheetNames(workbook)
    compared = ComparedTexts(workbook, references)
    passages = [*workbook.passages({}), *compared.choices(), *names.passages("")]
    if translate(workbook.package, passages, translations, locale):
        compared.follow()
        tables.follow_headers()
        names.rename()
        if locale.turned:
            workbook.turn(locale)
    return workbook.package.saved()
