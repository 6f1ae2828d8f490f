"""SDLXLIFF: statuses beside the target, comments and codes in the header, and locked content."""

import re
import uuid
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import count

from catdesk.formats.codes import Code, Piece
from catdesk.formats.emphasis import LOCKED_TEXT
from catdesk.formats.starttags import with_attributes
from catdesk.formats.units import Filling, Reading, Status, ToolState, Translation
from catdesk.formats.xliff.tree import Changes, Node
from catdesk.formats.xliff.vendors.base import Vendor, VendorStatus, percentage

_TERMS = {Status.UNTRANSLATED: None, Status.DRAFT: "Draft", Status.CONFIRMED: "Translated"}
_CONFIRMED = ("Translated", "ApprovedTranslation", "ApprovedSignOff")
_ORIGINS = {Filling.MACHINE: "mt", Filling.MEMORY: "tm", Filling.REPETITION: "auto-propagated"}
_OF_A_MATCH = ("percent", "origin-system", "text-match", "struct-match")
_REFERENCE = re.compile(r"""<(?:[\w.-]+:)?x\s[^<>]*?\bxid=["'](lockTU_[^"'<>]*)["'][^<>]*>""")
_LOCK_ID = re.compile(r"""\bid=["']locked([0-9]{1,9})["']""")


class TradosVendor(Vendor):
    """Trados's dialect.

    Locked content is a trans-unit of its own, to which an x element refers. No two may share one.
    """

    def __init__(self, root: Node, file: Node, prefix: str, reading: Reading) -> None:
        super().__init__(root, file, prefix, reading)
        self.tag_names = {
            tag.get("id"): code.text or code.get("name")
            for header in file.children("header")
            for tag in header.descendants("tag")
            for code in tag.children("bpt", "ph", "st")
        }
        self._locks: dict[str, Node] = {}
        if reading > Reading.FIRST and file.document.find("lockTU_", file.start, file.end) >= 0:
            units = file.descendants("trans-unit")
            self._locks = {u.get("id"): u for u in units if u.get("id").startswith("lockTU_")}

    def is_segment(self, unit: Node) -> bool:
        return unit.get("id") not in self._locks

    def with_own_codes(self, unit: Node, pieces: list[Piece]) -> list[Piece]:
        return (
            [p if isinstance(p, str) else self._shown(p) for p in pieces] if self._locks else pieces
        )

    def statuses(self, unit: Node, mark_ids: list[str]) -> list[VendorStatus | None]:
        by_id = {
            seg.get("id"): VendorStatus(
                seg,
                ToolState("Trados", seg.get("conf"), seg.get("origin")),
                seg.get("conf") in _CONFIRMED,
                seg.get("locked") == "true",
                percentage(seg.get("percent")),
            )
            for definitions in unit.content
            if isinstance(definitions, Node) and definitions.local == "seg-defs"
            for seg in definitions.children("seg")
        }
        # The halves of a segment split in Trados are "3 a" here and "3_x0020_a" in the marks.
        return [by_id.get(mark_id.replace("_x0020_", " ")) for mark_id in mark_ids]

    def comments(self, unit: Node, source: Node, target: Node | None) -> list[str]:
        if not self._comments:
            return []
        marks = [*source.descendants("mrk"), *(target.descendants("mrk") if target else ())]
        ids = [value for mark in marks for name, value in mark.attributes.items() if ":cid" in name]
        ids += (whole.get("id") for whole in self.own_children(unit, "cmt"))
        return [self._comments.get(cid, "") for cid in dict.fromkeys(ids)]

    def write_status(self, node: Node, new: Translation, edited: bool, changes: Changes) -> None:
        changes.set(node, {"conf": _TERMS[new.status]})
        if not edited:
            return
        if new.target and not new.filling:  # Like Trados, keep the match that it was edited from.
            changes.set(node, {"origin": "interactive"})
            return
        origin = _ORIGINS[new.filling] if new.filling else "not-translated"
        percent = str(new.percent) if new.percent else None
        changes.set(node, {**dict.fromkeys(_OF_A_MATCH), "origin": origin, "percent": percent})

    def placed(self, unit: Node, old: Node | None, markup: str, changes: Changes) -> str:
        if not self._locks:
            return markup
        freed = {}
        for xid in _REFERENCE.findall(old.raw) if old else ():
            self._uses[xid] -= 1
            if xid in self._locks and not self._uses[xid]:
                freed[xid] = self._locks[xid]

        def own(found: re.Match[str]) -> str:
            if freed.pop(found[1], None) or found[1] not in self._locks:
                self._uses[found[1]] += 1
                return found[0]
            lock, number = self._locks[found[1]], next(self._numbers)
            xid = f"lockTU_{uuid.uuid5(uuid.NAMESPACE_OID, f'{found[1]} {number}')}"
            start = with_attributes(lock.start_tag, {"id": xid})
            changes.add_before(unit, start + lock.document[lock.inner_start : lock.end])
            return with_attributes(found[0], {"id": f"locked{number}", "xid": xid})

        markup = _REFERENCE.sub(own, markup)
        for lock in freed.values():
            changes.remove(lock)
        return markup

    def _shown(self, code: Code) -> Code:
        """A reference has its content's text, and pairs with another that has the same."""
        found = _REFERENCE.match(code.raw)
        source = found and found[1] in self._locks and self._locks[found[1]].child("source")
        if not source:
            return code
        ids = [each.get("id") for name in ("g", "x") for each in source.descendants(name)]
        text = " ".join(source.text.split())
        codes = " ".join(self.tag_names.get(each, "") for each in ids).strip()
        name = LOCKED_TEXT + text if text else codes or "locked"
        return replace(code, name=name, identity=f"locked {text or ids}")

    @cached_property
    def _comments(self) -> dict[str, str]:
        return {
            definition.get("id"): "\n".join(each.text for each in definition.descendants("Comment"))
            for part in self.root.content
            if isinstance(part, Node) and part.local == "doc-info"
            for definition in part.descendants("cmt-def")
        }

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(_REFERENCE.findall(self.file.raw))

    @cached_property
    def _numbers(self) -> "count[int]":
        return count(max(map(int, _LOCK_ID.findall(self.file.raw)), default=0) + 1)
