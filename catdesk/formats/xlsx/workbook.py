"""Where a workbook keeps its text."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from catdesk.formats.office.drawing_text import drawing_passages
from catdesk.formats.office.elements import ensured, relationship_id
from catdesk.formats.office.graphics import Graphics
from catdesk.formats.office.package import Package
from catdesk.formats.office.passages import OfficePassage, RepeatedText, plain_passage
from catdesk.formats.office.scripts import Locale
from catdesk.formats.units import Reading, UnitKind
from catdesk.formats.xlsx.headers import header_passages
from catdesk.formats.xlsx.strings import Font, font_of, string_passage
from catdesk.formats.xml import Element, namespace


class Workbook:
    """The parts of an Excel workbook that hold text."""

    def __init__(self, data: bytes, reading: Reading = Reading.LATEST) -> None:
        self.package = package = Package(data, reading)
        self.main = main = package.main_part("workbook", "an Excel workbook")
        parts = {link.id: link.part for link in package.relationships(main)}
        self.sheets = {
            parts[link]: sheet.get("name", "")
            for sheet in package.root(main).iterfind("{*}sheets/{*}sheet")
            if (link := relationship_id(sheet)) in parts
        }
        """Names by part, in the order of their tabs."""
        self._strings_part = next(iter(package.related(main, "sharedStrings")), "")
        strings = package.root(self._strings_part).findall("{*}si") if self._strings_part else []
        self._strings = {str(index): string for index, string in enumerate(strings)}
        self._fonts: dict[str, Font] = {}
        for styles in map(package.root, package.related(main, "styles")):
            listed = enumerate(styles.iterfind("{*}fonts/{*}font"))
            fonts = {str(index): font_of(font) for index, font in listed}
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                self._fonts[str(index)] = fonts.get(style.get("fontId", "0"), frozenset())

    def passages(self, locks: Mapping[Element, str]) -> Iterator[OfficePassage]:
        """A text that many cells share is one passage, where it is first used."""
        cells, seen = RepeatedText(), set[str]()
        for part, name in self.sheets.items():
            for passage in self._cells(part, name, seen, locks):
                yield cells.original(None, passage)
        graphics = Graphics(self.package, cells)
        for part, name in self.sheets.items():
            yield from header_passages(part, name, self.package.root(part))
            for other in self.package.related(part, "comments", "threadedComment", "drawing"):
                if other not in seen:
                    seen.add(other)
                    yield from self._comments(other, name)
                    yield from drawing_passages(self.package, other, f"{name}, shape")
                    yield from graphics.of(other, name)

    def string_of(self, cell: Element) -> Element | None:
        """What holds the text of a cell, if it is text and not the result of a formula."""
        kind, x = cell.get("t"), namespace(cell)
        if kind not in ("s", "inlineStr") or cell.find(x + "f") is not None:
            return None
        if kind == "s":
            return self._strings.get(cell.findtext(x + "v", "").strip())
        return cell.find(x + "is")

    def touch_string(self, string: Element) -> None:
        root = string.getroottree().getroot()
        for part in filter(None, (self._strings_part, *self.sheets)):
            if self.package.root(part) is root:
                self.package.touch(part)

    def turn(self, locale: Locale) -> None:
        for part in self.sheets:
            sheet = self.package.root(part)
            if sheet.tag.endswith("}worksheet"):
                views = ensured(sheet, "sheetViews", ("sheetPr", "dimension"))
                ensured(views, "sheetView")
                for view in views.iterchildren("{*}sheetView"):
                    view.set("workbookViewId", view.get("workbookViewId", "0"))
                    view.set("rightToLeft", str(int(locale.right_to_left)))
                self.package.touch(part)

    def _cells(
        self, part: str, name: str, seen: set[str], locks: Mapping[Element, str]
    ) -> Iterator[OfficePassage]:
        sheet = self.package.root(part)
        for index, cell in enumerate(sheet.iter(namespace(sheet) + "c")):
            home, place = part, str(index)
            if cell.get("t") == "s":
                home, place = self._strings_part, cell.findtext("{*}v", "").strip()
                if place in seen:
                    continue
            if (string := self.string_of(cell)) is not None:
                if home != part:
                    seen.add(place)
                font = self._fonts.get(cell.get("s", "0"), frozenset())
                context = f"{name} {cell.get('r', '')}"
                for passage in string_passage(home, place, context, string, font):
                    yield replace(passage, kind=UnitKind.CELL, lock=locks.get(string, passage.lock))

    def _comments(self, part: str, sheet: str) -> Iterator[OfficePassage]:
        root = self.package.root(part)
        for index, comment in enumerate(list(root.iter("{*}comment", "{*}threadedComment"))):
            context = f"{sheet} {comment.get('ref', '')}, comment"
            for text in comment.findall("{*}text"):
                if comment.tag.endswith("}threadedComment"):
                    yield from plain_passage(part, f"comment{index}", context, text)
                # For older programs, a thread is repeated as a note with this fixed opening.
                elif not text.findtext(".//{*}t", "").startswith("[Threaded comment]"):
                    yield from string_passage(part, f"comment{index}", context, text, frozenset())
                break
