"""What a slide's paragraph takes from its shape, layout and master."""

from collections.abc import Iterator

from catdesk.formats.office.package import Package
from catdesk.formats.xml import Element, attributes_of

_PLACEHOLDER = "{*}nvSpPr/{*}nvPr/{*}ph"
_MASTER_TYPES = {"ctrTitle": "title"} | {
    kind: kind for kind in ("title", "dt", "ftr", "sldNum", "hdr")
}
_MASTER_STYLES = {"title": "titleStyle", "body": "bodyStyle"}


class SlideInheritance:
    """The text defaults of one slide, from its layout and master."""

    def __init__(self, package: Package, main: str, part: str, is_template: bool) -> None:
        self._is_template = is_template
        self._presentation = package.root(main)
        layouts = package.related(part, "slideLayout")[:1]
        masters = package.related((layouts or [part])[0], "slideMaster", "notesMaster")[:1]
        self._masters = [package.root(master) for master in masters]
        self._on_layout = {
            placeholder.get("idx", "0"): shape
            for layout in layouts
            for placeholder, shape in _placeholders(package.root(layout))
        }
        self._on_master = {
            _master_type(placeholder): shape
            for master in self._masters
            for placeholder, shape in _placeholders(master)
        }

    def __call__(self, paragraph: Element) -> dict[str, str] | None:
        """Alignment and run attributes; None for a template's prompt, which no slide shows."""
        shape = next(paragraph.iterancestors("{*}sp"), None)
        if shape is None:
            # In a table, bold depends on the table's style and on the cell.
            return {"algn": "l"}
        placeholder = next(shape.iterfind(_PLACEHOLDER), None)
        if placeholder is not None and self._is_template:
            return None
        own = paragraph.find("{*}pPr")
        level = "0" if own is None else own.get("lvl", "0")
        name = f"{{*}}lvl{int(level) + 1 if level in set('012345678') else 1}pPr"
        inherited = {"algn": "l", "b": "0", "i": "0"}
        for styles in reversed(list(self._list_styles(shape, placeholder))):
            for properties in styles.iterchildren(name):
                inherited["algn"] = properties.get("algn", inherited["algn"])
                for run in properties.iterchildren("{*}defRPr"):
                    inherited |= attributes_of(run)
        return inherited

    def _list_styles(self, shape: Element, placeholder: Element | None) -> Iterator[Element]:
        """The nearest first."""
        shapes: list[Element | None] = [shape]
        if placeholder is not None:
            shapes.append(self._on_layout.get(placeholder.get("idx", "0")))
            shapes.append(self._on_master.get(_master_type(placeholder)))
        for each in shapes:
            if each is not None:
                yield from each.iterfind("{*}txBody/{*}lstStyle")
        if placeholder is not None:
            style = _MASTER_STYLES.get(_master_type(placeholder), "otherStyle")
            for master in self._masters:
                yield from master.iterfind(f"{{*}}txStyles/{{*}}{style}")
                yield from master.iterfind("{*}notesStyle")
        yield from self._presentation.iterfind("{*}defaultTextStyle")


def _placeholders(page: Element) -> Iterator[tuple[Element, Element]]:
    for shape in page.iter("{*}sp"):
        for placeholder in shape.iterfind(_PLACEHOLDER):
            yield placeholder, shape


def _master_type(placeholder: Element) -> str:
    kind = placeholder.get("type", "body")
    return kind if kind == "sldImg" else _MASTER_TYPES.get(kind, "body")
