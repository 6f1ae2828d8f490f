"""InDesign documents in IDML: a ZIP archive with the text in stories, apart from the layout."""

from collections.abc import Iterator

from catdesk.formats.idml.layout import DESIGN_MAP, stories_in_order
from catdesk.formats.idml.locale import set_locale
from catdesk.formats.idml.paragraph import IdmlParagraph
from catdesk.formats.idml.ranges import merge_ranges
from catdesk.formats.idml.story import paragraphs_of
from catdesk.formats.office.package import Package, not_a
from catdesk.formats.office.passages import OfficePassage, contents_of, translate
from catdesk.formats.office.scripts import Locale
from catdesk.formats.units import Contents, Translations
from catdesk.text.languages import LanguagePair
from catdesk.text.words import has_words

_STYLES = "Resources/Styles.xml"


def read(data: bytes, languages: LanguagePair) -> Contents:
    package = _opened(data)
    return contents_of(_passages(package, stories_in_order(package)))


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    package, locale = _opened(data), Locale.of(languages)
    stories = stories_in_order(package)
    if translate(package, _passages(package, stories), translations, locale):
        for part in filter(package.touched, stories):
            merge_ranges(package.root(part))
        for part in (_STYLES, *stories):
            if set_locale(package.root(part), locale):
                package.touch(part)
    return package.saved()


def _opened(data: bytes) -> Package:
    package = Package(data) if data.startswith(b"PK") else None
    if package is None or DESIGN_MAP not in package:
        raise not_a("an InDesign document in IDML")
    package.root(_STYLES)  # Damage is refused now, and not at export.
    return package


def _passages(package: Package, stories: dict[str, str]) -> Iterator[OfficePassage]:
    for part, page in stories.items():
        # All are read before any is written, since writing moves footnotes about.
        found = [
            (IdmlParagraph(items), place) for items, place in paragraphs_of(package.root(part))
        ]
        for index, (paragraph, place) in enumerate(found):
            source, names = paragraph.tagged.source, paragraph.tagged.names
            if has_words(source.coded):
                context = f"{page}, {place}" if page and place else page or place.capitalize()
                yield OfficePassage(part, index, context, source, paragraph.put, names)
