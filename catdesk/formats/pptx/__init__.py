"""PowerPoint presentations: PresentationML of ECMA-376, Transitional and Strict."""

from collections.abc import Iterator

from catdesk.formats.office.chart_data import update_chart_data
from catdesk.formats.office.drawing_text import drawing_passages
from catdesk.formats.office.elements import relationship_id
from catdesk.formats.office.graphics import Graphics
from catdesk.formats.office.package import Package
from catdesk.formats.office.passages import OfficePassage, contents_of, plain_passage, translate
from catdesk.formats.office.scripts import Locale
from catdesk.formats.pptx.inheritance import SlideInheritance
from catdesk.formats.units import Contents, Translations
from catdesk.text.languages import LanguagePair


def read(data: bytes, languages: LanguagePair) -> Contents:
    package = Package(data)
    return contents_of(_passages(package, Graphics(package)))


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    package = Package(data, translations.reading)
    graphics = Graphics(package)
    translate(package, _passages(package, graphics), translations, Locale.of(languages))
    update_chart_data(package, graphics, languages)
    return package.saved()


def _passages(package: Package, graphics: Graphics) -> Iterator[OfficePassage]:
    main = package.main_part("presentation", "a PowerPoint presentation")
    seen: set[str] = set()

    def page(part: str, context: str, is_template: bool = False) -> Iterator[OfficePassage]:
        if part not in seen:
            seen.add(part)
            inheritance = SlideInheritance(package, main, part, is_template)
            yield from drawing_passages(package, part, context, inheritance)
            for index, comment in enumerate(package.root(part).findall("{*}cm/{*}text")):
                yield from plain_passage(part, f"comment{index}", context, comment)
            yield from graphics.of(part, context)

    for number, slide in enumerate(_slides(package, main), 1):
        yield from page(slide, f"Slide {number}")
        for part in package.related(slide, "notesSlide"):
            yield from page(part, f"Slide {number}, notes")
        for part in package.related(slide, "comments"):
            yield from page(part, f"Slide {number}, comment")
    for master in package.related(main, "slideMaster", "notesMaster", "handoutMaster"):
        yield from page(master, "Master", is_template=True)
        for layout in package.related(master, "slideLayout"):
            yield from page(layout, "Layout", is_template=True)


def _slides(package: Package, main: str) -> list[str]:
    """In the order in which they are shown, which their names do not follow."""
    parts = {link.id: link.part for link in package.relationships(main) if link.kind == "slide"}
    ids = map(relationship_id, package.root(main).iterfind("{*}sldIdLst/{*}sldId"))
    return [parts[each] for each in ids if each in parts]
