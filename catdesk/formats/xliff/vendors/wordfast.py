"""TXLF: the standard's states, with a score, a lock and a mark for an edited target."""

from catdesk.formats.units import Filling, ToolState, Translation
from catdesk.formats.xliff.tree import Changes, Node
from catdesk.formats.xliff.vendors.base import Vendor, VendorStatus, percentage


class WordfastVendor(Vendor):
    """Wordfast's dialect."""

    keeps_qualifier = True

    def status(self, unit: Node) -> VendorStatus:
        target = unit.child("target") or unit
        return VendorStatus(
            unit,
            ToolState("Wordfast", target.get("state"), target.get("state-qualifier")),
            None,
            "true" in (node.get(f"{self.prefix}locked") for node in (unit, target)),
            percentage(target.get(f"{self.prefix}score")),
        )

    def write_status(self, node: Node, new: Translation, edited: bool, changes: Changes) -> None:
        if not edited:
            return
        changes.set(node, {f"{self.prefix}editStatus": "leveraged" if new.filling else "modified"})
        if (target := node.child("target")) and (new.filling or not new.target):
            match = "exact-match" if new.percent == 100 else "fuzzy-match" if new.percent else None
            qualifier = "mt-suggestion" if new.filling is Filling.MACHINE else match or "x-no-match"
            score = str(new.percent or -1)
            changes.set(target, {"state-qualifier": qualifier, f"{self.prefix}score": score})
