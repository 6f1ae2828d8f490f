"""Word documents: WordprocessingML of ECMA-376, Transitional and Strict."""

import re
from collections.abc import Iterator
from functools import partial

from catdesk.formats.docx.bindings import DataBindings
from catdesk.formats.docx.drop_caps import drop_caps, split_drop_cap, with_drop_cap
from catdesk.formats.docx.paragraph import ParagraphReader, holds_a_value
from catdesk.formats.docx.styles import WordStyles
from catdesk.formats.docx.writing import ParagraphWriter, renumber_revisions, turn_layout
from catdesk.formats.office.chart_data import update_chart_data
from catdesk.formats.office.graphics import Graphics
from catdesk.formats.office.inline import Node
from catdesk.formats.office.package import Package
from catdesk.formats.office.passages import (
    BRANCHES,
    OfficePassage,
    RepeatedText,
    contents_of,
    plain_passage,
    translate,
)
from catdesk.formats.office.scripts import Locale, absent_scripts
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.units import Contents, Reading, Translations, UnitKind
from catdesk.formats.xml import Element, inner_text, local, namespace
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

_STORIES = {
    "footnotes": "Footnote",
    "endnotes": "Endnote",
    "header": "Header",
    "footer": "Footer",
    "comments": "Comment",
}
_KINDS = {"Footnote": UnitKind.FOOTNOTE, "Endnote": UnitKind.FOOTNOTE, "Table": UnitKind.CELL}
_WORD_ART = "{urn:schemas-microsoft-com:vml}textpath"
_WORD = re.compile(r"[^\W\d_]{2}")


def read(data: bytes, languages: LanguagePair) -> Contents:
    return contents_of(WordDocument(data, Reading.LATEST).passages())


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    document, locale = WordDocument(data, translations.reading), Locale.of(languages)
    translate(document.package, document.passages(), translations, locale)
    document.finish(locale)
    update_chart_data(document.package, document.graphics, languages)
    return document.package.saved()


class WordDocument:
    """The parts of a Word document that hold text."""

    def __init__(self, data: bytes, reading: Reading) -> None:
        self.package = package = Package(data, reading)
        self._main = main = package.main_part("document", "a Word document")
        self._w = namespace(package.root(main))
        self._stories = {main: ""}
        for kind, context in _STORIES.items():
            for part in package.related(main, kind):
                self._stories.setdefault(part, context)
        styles = map(package.root, package.related(main, "styles"))
        self._styles = WordStyles(self._w, styles, reading)
        self._writer = ParagraphWriter(self._w)
        self._bindings = DataBindings(package, main, self._stories)
        self._drop_caps = dict(self._find_drop_caps())
        """By the paragraph that each begins."""
        self._capitals = {cap for cap, _ in self._drop_caps.values()}
        self.graphics = Graphics(package)

    def passages(self) -> Iterator[OfficePassage]:
        labels = list(self._list_labels())  # Rebuilding paragraphs may change which are in use.
        for part, context in self._stories.items():
            yield from self._story(part, context)
            yield from self.graphics.of(part, context)
        yield from labels

    def finish(self, locale: Locale) -> None:
        """What follows from the translations, once they are all in."""
        roots = [self.package.root(part) for part in self._stories if self.package.touched(part)]
        renumber_revisions(self._w, roots)
        if locale.turned:
            for root in roots:
                turn_layout(self._w, root, locale)
        self._bindings.update()

    def _story(self, part: str, story: str) -> Iterator[OfficePassage]:
        w, copies, root = self._w, RepeatedText(), self.package.root(part)
        # A paragraph's runs may themselves be stored twice; each branch is then read like one.
        elements = list(root.iter(w + "p", w + "listItem", _WORD_ART, *BRANCHES))
        for index, element in _choices_first(w, elements):
            if element.tag == _WORD_ART:
                passages = plain_passage(part, index, "WordArt", element, "string")
            elif element.tag == w + "listItem":
                passages = plain_passage(
                    part, index, "Choice in a list", element, w + "displayText"
                )
            elif element.tag == w + "p" or element.find(w + "r") is not None:
                passages = list(self._paragraph(part, index, story, element))
            else:
                continue
            yield from (copies.among_alternatives(element, passage) for passage in passages)

    def _paragraph(
        self, part: str, index: int, story: str, paragraph: Element
    ) -> Iterator[OfficePassage]:
        w = self._w
        text = "".join([t.text or "" for t in paragraph.iter(w + "t")])
        cap = self._drop_caps.get(paragraph)
        if paragraph in self._capitals or not (has_words(text) or cap):
            return
        place, table = "", None
        for holder in paragraph.iterancestors(
            w + "tbl", w + "txbxContent", w + "del", w + "moveFrom", w + "sdt"
        ):
            kind = local(holder.tag)
            if kind in ("del", "moveFrom") or (kind == "sdt" and holds_a_value(holder)):
                return
            if kind != "sdt" and not place:
                place, table = ("Table", holder) if kind == "tbl" else ("Text box", None)
        nodes = self._nodes(paragraph, table, text)
        tagged = TaggedParagraph(with_drop_cap(cap[1].source.plain, nodes) if cap else nodes)
        if has_words(tagged.source.coded):
            put = partial(self._put, paragraph, tagged)
            role = self._styles.kind_of(paragraph) or _KINDS.get(story or place, UnitKind.TEXT)
            yield OfficePassage(
                part, index, story or place, tagged.source, put, tagged.names, True, kind=role
            )

    def _nodes(self, paragraph: Element, table: Element | None, text: str) -> list[Node]:
        looks = self._styles.looks(paragraph, table, absent_scripts(text))
        return ParagraphReader(self._w, looks, self.package.reading).nodes(paragraph)

    def _find_drop_caps(self) -> Iterator[tuple[Element, tuple[Element, TaggedParagraph]]]:
        for part in self._stories if self.package.reading > Reading.FIRST else ():
            for cap, paragraph in drop_caps(self.package.root(part)):
                letters = TaggedParagraph(self._nodes(cap, None, inner_text(cap)))
                if letters.source and not letters.source.has_tags:
                    yield paragraph, (cap, letters)

    def _put(
        self, paragraph: Element, tagged: TaggedParagraph, target: Text, locale: Locale
    ) -> None:
        if cap := self._drop_caps.get(paragraph):
            letters, target = split_drop_cap(target, cap[1].source.plain)
            self._writer.put(*cap, Text.of(letters), locale)
        self._writer.put(paragraph, tagged, target, locale)

    def _list_labels(self) -> Iterator[OfficePassage]:
        """Words in the numbering of lists and headings, such as "Article %1"."""
        w, copies = self._w, RepeatedText()
        for part in self.package.related(self._main, "numbering"):
            root = self.package.root(part)
            labels = [
                (index, label)
                for index, label in enumerate(root.iter(w + "lvlText"))
                if _WORD.search(label.get(w + "val", ""))
            ]
            used = self._used_lists(root) if labels else set()
            for index, label in labels:
                if used.intersection(label.iterancestors()):
                    for passage in plain_passage(part, index, "Numbering", label, w + "val"):
                        yield copies.once(part, passage)

    def _used_lists(self, numbering: Element) -> set[Element]:
        w = self._w
        ids: set[str | None] = set()
        for part in self._stories:
            for named in self.package.root(part).iter(w + "numId", w + "pStyle"):
                value = named.get(w + "val")
                ids.add(value if named.tag == w + "numId" else self._styles.list_of(value))
        used = [each for each in numbering.iter(w + "num") if each.get(w + "numId", "") in ids]
        shared = {link.get(w + "val") for each in used for link in each.iter(w + "abstractNumId")}
        definitions = numbering.iter(w + "abstractNum")
        return {*used, *(each for each in definitions if each.get(w + "abstractNumId") in shared)}


def _choices_first(w: str, elements: list[Element]) -> list[tuple[int, Element]]:
    """Numbered, with a drop-down's choices before its paragraph, whose rebuilding copies them."""
    numbers = {element: number for number, element in enumerate(elements)}

    def place(element: Element) -> float:
        holders = element.iterancestors(w + "p", *BRANCHES) if element.tag == w + "listItem" else ()
        return min((numbers[holder] - 0.5 for holder in holders), default=numbers[element])

    return [(numbers[element], element) for element in sorted(elements, key=place)]
