"""Content controls that show stored data, such as the title on a cover page.

Word fills them from the store whenever it opens the file, so the store needs the translation too.
"""

import re
from collections.abc import Iterable, Iterator

from catdesk.formats.office.package import Package
from catdesk.formats.xml import Element, attributes_of, local, namespace

_PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": ("core-properties",),
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": ("extended-properties", "extendedProperties"),
}
_PREFIX = re.compile(r"""xmlns:([\w.-]+)=['"]([^'"]*)""")
# The paths that Word writes. Any other XPath is the file's code, and is not run.
_STEP = re.compile(r"(@?)(?:([\w.-]+):)?([^\W\d][\w.-]*)(?:\[([0-9]{1,9})\])?")


class DataBindings:
    """The content controls that are bound to stored data. Made before anything is translated."""

    def __init__(self, package: Package, main: str, stories: Iterable[str]) -> None:
        self._package, self._main, self._stories = package, main, stories
        self._texts = {_key(binding): text for binding, text in self._bound()}

    def update(self) -> None:
        changed = [pair for pair in self._bound() if pair[1] != self._texts.get(_key(pair[0]))]
        stores = dict(self._stores()) if changed else {}
        # Where several controls show one value, the first one's translation is stored.
        for binding, text in reversed(changed):
            part = stores.get(binding.get("storeItemID", "").upper())
            if part and _store(self._package.root(part), binding, text):
                self._package.touch(part)

    def _bound(self) -> Iterator[tuple[dict[str, str], str]]:
        for part in self._stories:
            root = self._package.root(part)
            w = namespace(root)
            for binding in root.iter(w + "dataBinding"):
                properties, control, *_ = *binding.iterancestors(), root
                kinds = {local(child.tag) for child in properties.iterchildren("*")}
                if not kinds & {"showingPlcHdr", "dropDownList", "date", "checkbox", "picture"}:
                    pieces = control.iter(w + "t", w + "br")
                    text = "".join(
                        "\n" if each.tag == w + "br" else each.text or "" for each in pieces
                    )
                    yield (
                        {local(name): value for name, value in attributes_of(binding).items()},
                        text,
                    )

    def _stores(self) -> Iterator[tuple[str, str]]:
        package = self._package
        for store, kinds in _PROPERTY_STORES.items():
            yield from ((store, part) for part in package.related("", *kinds))
        for part in package.related(self._main, "customXml"):
            for described in map(package.root, package.related(part, "customXmlProps")):
                yield described.get(namespace(described) + "itemID", "").upper(), part


def _key(binding: dict[str, str]) -> tuple[str | None, str | None]:
    return binding.get("storeItemID"), binding.get("xpath")


def _store(root: Element, binding: dict[str, str], text: str) -> bool:
    prefixes = dict(_PREFIX.findall(binding.get("prefixMappings", "")))
    candidates, element = [root], None
    for step in binding.get("xpath", "").lstrip("/").split("/"):
        found = _STEP.fullmatch(step)
        if not found:
            return False
        is_attribute, prefix, name, position = found.groups()
        if prefix in prefixes:
            name = f"{{{prefixes[prefix]}}}{name}"
        if is_attribute:
            if element is None or name not in element.attrib:
                return False
            element.set(name, text)
            return True
        matches = [each for each in candidates if each.tag == name][int(position or 1) - 1 :]
        if not matches:
            return False
        element = matches[0]
        candidates = list(element)
    if element is None or candidates:
        return False
    element.text = text
    return True
