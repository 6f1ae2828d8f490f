"""MQXLIFF: a status, lock, match rate and comments on each trans-unit."""

from catdesk.formats.units import Filling, Status, ToolState, Translation
from catdesk.formats.xliff.tree import Changes, Node
from catdesk.formats.xliff.vendors.base import Vendor, VendorStatus, percentage

_TERMS = {
    Status.UNTRANSLATED: "NotStarted",
    Status.DRAFT: "PartiallyEdited",
    Status.CONFIRMED: "ManuallyConfirmed",
}
_FILLED = {Filling.MACHINE: "MachineTranslated", Filling.MEMORY: "PreTranslated"}
_CONFIRMED = ("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread")


class MemoQVendor(Vendor):
    """memoQ's dialect."""

    def status(self, unit: Node) -> VendorStatus:
        status = unit.get(f"{self.prefix}status")
        matches = self.own_children(unit, "insertedmatch")
        return VendorStatus(
            unit,
            ToolState("memoQ", status, matches[-1].get("source") if matches else ""),
            status in _CONFIRMED,
            unit.get(f"{self.prefix}locked") in ("locked", "true"),
            percentage(unit.get(f"{self.prefix}percent")),
        )

    def comments(self, unit: Node, source: Node, target: Node | None) -> list[str]:
        """Without those of the unit's earlier versions."""
        return [
            comment.text.strip()
            for comments in self.own_children(unit, "comments")
            for comment in comments.children("comment")
            if comment.get("deleted") != "true"
        ]

    def write_status(self, node: Node, new: Translation, edited: bool, changes: Changes) -> None:
        term = _TERMS[new.status]
        if edited and new.filling and new.status is Status.DRAFT:
            term = _FILLED.get(new.filling, term)
        changes.set(node, {f"{self.prefix}status": term})
        if edited and (new.filling or not new.target):
            changes.set(node, {f"{self.prefix}percent": str(new.percent) if new.percent else None})
