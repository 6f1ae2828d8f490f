"""The pictures, diagrams and charts that a document, slide or worksheet shows."""

import hashlib
import re
from collections.abc import Iterator

from catdesk.formats.office.drawing_text import drawing_passages
from catdesk.formats.office.package import Package
from catdesk.formats.office.passages import OfficePassage, RepeatedText, plain_passage
from catdesk.formats.xml import Element, attributes_of, local

_DESCRIBED = {
    **dict.fromkeys(("docPr", "cNvPr"), ("title", "descr")),
    **dict.fromkeys(("tblCaption", "tblDescription"), ("val",)),
    **dict.fromkeys(("shape", "rect", "roundrect", "oval", "line", "group", "image"), ("alt",)),
}
# Office fills a description in with the name or address of the picture's file.
_FILE_NAME = re.compile(
    r"(?i)(?:[a-z]:\\|\\\\|https?://|cid:).*|.{1,200}\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg)"
)
_LABEL_HOLDERS = ("strCache", "multiLvlStrCache", "strLit", "strDim")


class Graphics:
    """Yields each graphic's passages once, however many parts show it."""

    def __init__(self, package: Package, cells: RepeatedText | None = None) -> None:
        """`cells` has a workbook's own texts, in the scope None. Its charts' labels copy them."""
        self._package, self._cells = package, cells
        self._seen: set[str] = set()
        self.charts: dict[str, list[tuple[str, Element]]] = {}
        """For each chart met so far, the labels that come from cells, with their first text."""

    def of(self, host: str, prefix: str = "") -> Iterator[OfficePassage]:
        package, copies = self._package, RepeatedText()
        yield from _descriptions(
            package, host, f"{prefix}, alternative text" if prefix else "Alternative text"
        )
        context = f"{prefix}, diagram" if prefix else "Diagram"
        for part in self._new(host, "diagramData"):
            for passage in drawing_passages(package, part, context):
                yield copies.original(host, passage)
        # A diagram's text is stored again in the picture that was last drawn from it.
        for part in self._new(host, "diagramDrawing"):
            for passage in drawing_passages(package, part, context):
                yield copies.copy(host, host, passage)
        context = f"{prefix}, chart" if prefix else "Chart"
        for part in self._new(host, "chart", "chartEx"):
            yield from self._labels(part, context)
            for drawn in (part, *self._new(part, "chartUserShapes")):
                yield from drawing_passages(package, drawn, context)

    def _new(self, host: str, *kinds: str) -> list[str]:
        parts = [part for part in self._package.related(host, *kinds) if part not in self._seen]
        self._seen.update(parts)
        return parts

    def _labels(self, part: str, context: str) -> Iterator[OfficePassage]:
        copies = RepeatedText()
        self.charts[part] = []
        # A damaged chart may nest one holder in another, and so give a label twice.
        labels = dict(_labels(self._package.root(part)))
        for index, (label, from_cell) in enumerate(labels.items()):
            for passage in plain_passage(part, f"label{index}", context, label):
                if from_cell:
                    self.charts[part].append((label.text or "", label))
                if not (from_cell and self._cells):
                    yield copies.once(part, passage)
                elif (copy := self._cells.copy(None, part, passage)).copy_of:
                    yield copy


def _descriptions(package: Package, part: str, context: str) -> Iterator[OfficePassage]:
    """Addressed by their text, since a translator may have put the pictures in another order."""
    copies = RepeatedText()
    for element in list(package.root(part).iter(*(f"{{*}}{name}" for name in _DESCRIBED))):
        if next(element.iterancestors("{*}del", "{*}moveFrom"), None) is not None:
            continue
        for name, text in attributes_of(element).items():
            if local(name) in _DESCRIBED[local(element.tag)] and not _FILE_NAME.fullmatch(
                text.strip()
            ):
                place = f"alt{hashlib.sha256(text.encode()).hexdigest()[:16]}"
                for passage in plain_passage(part, place, context, element, name):
                    yield copies.once(part, passage)


def _labels(chart: Element) -> Iterator[tuple[Element, bool]]:
    """Names of series and categories, each with whether it repeats a cell."""
    for holder in chart.iter(*(f"{{*}}{name}" for name in (*_LABEL_HOLDERS, "tx", "txData"))):
        kind = local(holder.tag)
        if kind in _LABEL_HOLDERS:
            for label in holder.iter("{*}pt" if kind == "strDim" else "{*}v"):
                yield label, kind != "strLit"
        else:
            for label in holder.iterchildren("{*}v"):
                yield label, holder.find("{*}f") is not None
