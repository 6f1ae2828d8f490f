"""MXLIFF: tags written as text, and the workflow step at which a unit was confirmed."""

import re
from xml.sax.saxutils import escape

from catdesk.formats.codes import Code, Piece, joined
from catdesk.formats.units import Filling, Reading, Status, ToolState, Translation
from catdesk.formats.xliff.tree import Changes, Node, element
from catdesk.formats.xliff.vendors.base import Vendor, VendorStatus, percentage
from catdesk.text.tagged import TagKind

_LABEL = r"(?:[1-9][0-9]{0,5}|[biu^_]{1,4})"
_TAG = re.compile(rf"(\{{(?:[1-9][0-9]{{0,5}}|j)\}}|\{{{_LABEL}>|<{_LABEL}\}})")
_STYLES = {"b": "bold", "i": "italic", "u": "underline", "^": "superscript", "_": "subscript"}
_ORIGINS = {Filling.MACHINE: "mt", Filling.MEMORY: "tm"}


class PhraseVendor(Vendor):
    """Phrase's dialect."""

    @property
    def _level(self) -> int:
        """A unit counts as confirmed once that was done at this workflow step."""
        return percentage(self.root.get(f"{self.prefix}level")) or 1

    def with_own_codes(self, unit: Node, pieces: list[Piece]) -> list[Piece]:
        if self.reading is Reading.FIRST:
            return pieces
        names = {
            mark.get("id"): "".join(each.text for each in mark.children("content"))
            for mark in self._marks(unit, "tunit-metadata")
        }
        found: list[Piece] = []
        for piece in joined(pieces):
            if isinstance(piece, Code):
                found.append(piece)
            else:
                parts = enumerate(_TAG.split(piece))
                found += (_code(part, names) if index % 2 else part for index, part in parts)
        return found

    def status(self, unit: Node) -> VendorStatus | None:
        def own(name: str) -> str:
            return unit.get(self.prefix + name)

        if not (own("confirmed") or own("para-id")):
            return None
        confirmed = (percentage(own("confirmed")) or 0) >= self._level or own("confirmed") == "true"
        origin = "" if own("trans-origin") == "null" else own("trans-origin")
        state = ToolState("Phrase", "confirmed" if confirmed else "unconfirmed", origin)
        locked = own("locked") == "true"
        return VendorStatus(unit, state, confirmed, locked, percentage(own("score"), 100))

    def comments(self, unit: Node, source: Node, target: Node | None) -> list[str]:
        comments = self.own_children(unit, "comment")
        return [each.text.strip() for each in comments if each.get("resolved") != "true"]

    def write_status(self, node: Node, new: Translation, edited: bool, changes: Changes) -> None:
        values = {"confirmed": str(self._level if new.status is Status.CONFIRMED else 0)}
        if edited and self._level > 1:
            values["level-edited"] = "true"
        if edited and (new.filling in _ORIGINS or not new.target):
            values["trans-origin"] = _ORIGINS[new.filling] if new.filling else "null"
            values["score"] = values["gross-score"] = f"{(new.percent or 0) / 100:g}"
        changes.set(node, {self.prefix + name: value for name, value in values.items()})
        if edited and new.target:
            self._explain_target_tags(node, changes)

    def _explain_target_tags(self, unit: Node, changes: Changes) -> None:
        """A new target has the source's tags, and Phrase looks them up in a list of its own."""
        name = "tunit-target-metadata"
        known = {mark.get("id"): mark.raw for mark in self._marks(unit, name)}
        wanted = {mark.get("id"): mark.raw for mark in self._marks(unit, "tunit-metadata")}
        if wanted.keys() <= known.keys():
            return
        marks = "".join((wanted | known).values())
        if lists := self.own_children(unit, name):
            changes.fill(lists[0], marks)
        else:
            added = element(f"<{self.prefix}{name}>", self.prefix + name, marks)
            changes.add_after(self.own_children(unit, "tunit-metadata")[-1], added)

    def _marks(self, unit: Node, name: str) -> list[Node]:
        return [mark for each in self.own_children(unit, name) for mark in each.children("mark")]


def _code(tag: str, names: dict[str, str]) -> Code:
    label = tag[1:-1]
    kind = TagKind.OPEN if tag[-1] == ">" else TagKind.CLOSE if tag[0] == "<" else TagKind.SINGLE
    name = names.get(label) or ", ".join(_STYLES[c] for c in label if c in _STYLES) or tag
    return Code(escape(tag), name, kind, "" if kind is TagKind.SINGLE else label, identity=label)
