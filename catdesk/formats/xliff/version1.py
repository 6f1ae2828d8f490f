"""XLIFF 1.0 to 1.2, and the dialects that are built on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from catdesk.formats.textfile import Splice, edited
from catdesk.formats.units import Reading, Status, Translations, Unit
from catdesk.formats.xliff.drafts import offers_by_mark, with_draft
from catdesk.formats.xliff.gaps import respaced
from catdesk.formats.xliff.limits import limit_notes
from catdesk.formats.xliff.segments import SegmentPair, put_target, spelled, standard_state, walk
from catdesk.formats.xliff.tree import Changes, Node, element
from catdesk.formats.xliff.vendors import vendor_of
from catdesk.formats.xliff.vendors.base import Vendor, VendorStatus

_HOLDERS = ("body", "group", "bin-unit")
STATES = {
    Status.UNTRANSLATED: "needs-translation",
    Status.DRAFT: "needs-review-translation",
    Status.CONFIRMED: "translated",
}
_CONFIRMED_STATES = ("translated", "signed-off", "final")


@dataclass(frozen=True, slots=True)
class _MarkedSegment:
    """A segment, and the elements that hold it: marks in a segmented unit."""

    segment: SegmentPair
    source: Node
    target: Node | None
    status: VendorStatus | None


@dataclass(frozen=True, slots=True)
class TransUnit:
    """A trans-unit element and its segments."""

    node: Node
    source: Node
    """The seg-source, where there is one."""
    target: Node | None
    parts: list[_MarkedSegment]
    vendor: Vendor

    @property
    def units(self) -> list[Unit]:
        return [part.segment.unit for part in self.parts if part.segment.has_text]

    def write(self, translations: Translations, changes: Changes, language: str) -> None:
        # The marks between which the exported target's spaces stand.
        in_place = all(part.target for part in self.parts)
        marks = [(in_place and part.target) or part.source for part in self.parts]
        gaps = [Splice(a.end, b.start, "") for a, b in pairwise(marks)]
        targets, dropped = respaced(
            [part.segment.unit for part in self.parts],
            [part.segment.revised(translations) for part in self.parts],
            [
                self.node.document[gap.start : gap.end] if gap.start <= gap.end else "<"
                for gap in gaps
            ],
            language,
        )
        revised = {p.source: unit for p, unit in zip(self.parts, targets, strict=True) if unit}
        if not revised:
            return
        contents: dict[Node, str] = {}
        for part in self.parts:
            if unit := revised.get(part.source):
                if unit.target != part.segment.unit.target:
                    contents[part.source] = part.segment.markup(unit.target, spelled)
                if part.status:
                    self.vendor.write_status(
                        part.status.node, unit, part.source in contents, changes
                    )
        statuses = {
            revised.get(part.source, part.segment.unit).status
            for part in self.parts
            if part.segment.has_text
        }
        lowest = next(status for status in Status if status in statuses)
        if "approved" in self.node.attributes:
            changes.set(self.node, {"approved": "yes" if lowest is Status.CONFIRMED else "no"})
        attributes: dict[str, str | None] = {}
        if contents and not self.vendor.keeps_qualifier:
            attributes["state-qualifier"] = None
        own_terms = all(part.status and part.status.confirmed is not None for part in self.parts)
        if not own_terms or (self.target and self.target.get("state")):
            attributes["state"] = STATES[lowest]
        content = (
            self._content(contents, [gaps[at] for at in dropped], changes) if contents else None
        )
        if content is not None:
            content = self.vendor.placed(self.node, self.target, content, changes)
        put_target(changes, self.source, self.target, content, attributes)

    def _content(
        self, contents: Mapping[Node, str], gaps: list[Splice], changes: Changes
    ) -> str | None:
        """What the whole target is to hold; None if its marks can be filled where they stand."""
        if (first := self.parts[0].source).local == "source":
            return contents[first]
        if all(part.target for part in self.parts):
            for part in self.parts:
                if part.target and part.source in contents:
                    markup = contents[part.source]
                    changes.fill(
                        part.target, self.vendor.placed(self.node, part.target, markup, changes)
                    )
            changes.splice(*gaps)
            return None
        source, offset = self.source, self.source.inner_start
        edits = [Splice(gap.start - offset, gap.end - offset, "") for gap in gaps]
        for part in self.parts:
            mark = part.source
            if mark in contents or (part.segment.has_text and part.target is None):
                markup = element(mark.start_tag, mark.name, contents.get(mark, ""))
            else:
                markup = (part.target or mark).raw
            edits.append(Splice(mark.start - offset, mark.end - offset, markup))
        return edited(source.document[source.inner_start : source.inner_end], edits)


def trans_units(root: Node, reading: Reading) -> Iterator[TransUnit]:
    for file_number, file in enumerate(root.children("file"), 1):
        vendor = vendor_of(root, file, reading)
        language = file.get("target-language")
        for number, (node, locked) in enumerate(walk(file, _HOLDERS, "trans-unit"), 1):
            if (source := node.child("source")) and vendor.is_segment(node):
                # Ids repeat in files from some tools, so they cannot serve as addresses.
                yield _read(f"{file_number}/{number}", node, source, locked, vendor, language)


def _read(
    address: str, node: Node, source: Node, locked: bool, vendor: Vendor, language: str
) -> TransUnit:
    target, segmented = node.child("target"), node.child("seg-source")
    pairs = _paired_marks(segmented, target) if segmented else []
    holders = pairs or [(source, target)]
    state = target.get("state") if target else ""
    approved = node.get("approved") == "yes" and not state.startswith(("needs-", "new"))
    notes = [note.text.strip() for note in node.children("note")]
    notes += limit_notes(node)
    context = node.get("resname")
    statuses = vendor.statuses(node, [own.get("mid") for own, _ in holders])
    refined = partial(vendor.with_own_codes, node)
    standard = standard_state(state, target.get("state-qualifier") if target else "")
    proposed = offers_by_mark(node, [own.get("mid") for own, _ in holders])
    parts = []
    for number, ((own, held), status) in enumerate(zip(holders, statuses, strict=True), 1):
        segment = SegmentPair.read(f"{address}/{number}", own, held, vendor.tag_names, refined)
        if state in ("new", "needs-translation"):
            segment = segment.without_copy()
        confirmed = status.confirmed if status else None
        segment = segment.described(
            confirmed=approved or state in _CONFIRMED_STATES if confirmed is None else confirmed,
            percent=status.percent if status else None,
            tool=status.state if status else standard,
            locked=locked or bool(status and status.locked),
            note="\n".join(filter(None, [*notes, *vendor.comments(node, own, held)])),
            context=context,
        )
        offers = proposed.get(own.get("mid"), [])
        parts.append(_MarkedSegment(with_draft(segment, offers, language), own, held, status))
    return TransUnit(node, segmented or source, target, parts, vendor)


def _paired_marks(segmented: Node, target: Node | None) -> list[tuple[Node, Node | None]]:
    """Each segment's mark with the target's; none if the target is not segmented in that way."""
    sources, targets = list(_marks(segmented)), list(_marks(target)) if target else []
    by_id = {mark.get("mid"): mark for mark in targets}
    pairs = [(mark, by_id.pop(mark.get("mid"), None)) for mark in sources]
    if target is None or all(held for _, held in pairs):
        return pairs
    held_text = "".join(held.text for _, held in pairs if held)
    between = _letters(segmented.text) - sum(_letters(mark.text) for mark in sources)
    return pairs if _letters(target.text) <= _letters(held_text) + between else []


def _letters(text: str) -> int:
    return sum(map(len, text.split()))


def _marks(parent: Node) -> Iterator[Node]:
    for node in parent.children("mrk", "g"):
        if node.get("mtype") == "seg":
            yield node
        else:
            yield from _marks(node)
