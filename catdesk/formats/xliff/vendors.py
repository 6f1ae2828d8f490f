"""What Trados (SDLXLIFF) and memoQ (MQXLIFF) add to XLIFF 1.2."""

from collections.abc import Mapping
from dataclasses import dataclass

from catdesk.formats.units import Status
from catdesk.formats.xliff.tree import Changes, Node

_TRADOS = {Status.UNTRANSLATED: None, Status.DRAFT: "Draft", Status.CONFIRMED: "Translated"}
_MEMOQ = {
    Status.UNTRANSLATED: "NotStarted",
    Status.DRAFT: "PartiallyEdited",
    Status.CONFIRMED: "ManuallyConfirmed",
}
_CONFIRMED = (
    *("Translated", "ApprovedTranslation", "ApprovedSignOff"),
    *("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread"),
)


@dataclass(frozen=True, slots=True)
class VendorStatus:
    """The attribute in which a tool keeps a segment's status."""

    node: Node
    attribute: str
    terms: Mapping[Status, str | None]
    locked: bool

    @property
    def confirmed(self) -> bool:
        return self.node.get(self.attribute) in _CONFIRMED

    def write(self, status: Status, edited: bool, changes: Changes) -> None:
        changes.set(self.node, {self.attribute: self.terms[status]})
        if edited and self.terms is _TRADOS:
            origin = "not-translated" if status is Status.UNTRANSLATED else "interactive"
            changes.set(self.node, {"origin": origin})


@dataclass(frozen=True, slots=True)
class Vendor:
    """What the tool that wrote a file keeps outside its units."""

    memoq_prefix: str | None
    tag_names: Mapping[str, str]
    """The original markup of each code, which Trados keeps in the header."""
    comments_by_id: Mapping[str, str]

    @staticmethod
    def of(root: Node, file: Node) -> "Vendor":
        declared = {**root.attributes, **file.attributes}.items()
        memoq = next((name.partition(":")[2] for name, uri in declared if uri == "MQXliff"), None)
        tag_names = {
            tag.get("id"): code.text or code.get("name")
            for header in file.children("header")
            for tag in header.descendants("tag")
            for code in tag.children("bpt", "ph", "st")
        }
        comments = {
            definition.get("id"): "\n".join(each.text for each in definition.descendants("Comment"))
            for part in root.content
            if isinstance(part, Node) and part.local == "doc-info"
            for definition in part.descendants("cmt-def")
        }
        return Vendor(memoq, tag_names, comments)

    def statuses(self, unit: Node, mark_ids: list[str]) -> list[VendorStatus | None]:
        """For each segment of a trans-unit, where the tool keeps its status, if one does."""
        if self.memoq_prefix:
            locked = unit.get(f"{self.memoq_prefix}:locked") in ("locked", "true")
            status = VendorStatus(unit, f"{self.memoq_prefix}:status", _MEMOQ, locked)
            # One status cannot speak for several segments; memoQ itself writes one to a unit.
            return [status if len(mark_ids) == 1 else None for _ in mark_ids]
        by_id = {
            seg.get("id"): VendorStatus(seg, "conf", _TRADOS, seg.get("locked") == "true")
            for definitions in unit.descendants("seg-defs")
            for seg in definitions.children("seg")
        }
        # The halves of a segment split in Trados are "3 a" here and "3_x0020_a" in the marks.
        return [by_id.get(mark_id.replace("_x0020_", " ")) for mark_id in mark_ids]

    def comments(self, unit: Node, source: Node, target: Node | None) -> list[str]:
        if self.memoq_prefix:
            comments = unit.descendants("comment")
            return [each.text.strip() for each in comments if each.get("deleted") != "true"]
        marks = [*source.descendants("mrk"), *(target.descendants("mrk") if target else ())]
        ids = (value for mark in marks for name, value in mark.attributes.items() if ":cid" in name)
        return [self.comments_by_id.get(cid, "") for cid in dict.fromkeys(ids)]
