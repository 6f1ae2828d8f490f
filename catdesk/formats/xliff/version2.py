"""XLIFF 2.0 and later."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from xml.sax.saxutils import escape

from catdesk.formats.units import Status, Translations, Unit
from catdesk.formats.xliff.drafts import with_draft
from catdesk.formats.xliff.gaps import respaced
from catdesk.formats.xliff.limits import limit_notes
from catdesk.formats.xliff.segments import NOT_IN_XML, SegmentPair, put_target, standard_state, walk
from catdesk.formats.xliff.tree import Changes, Node

_CONFIRMED_STATES = ("translated", "reviewed", "final")


@dataclass(frozen=True, slots=True)
class _SegmentElement:
    """A segment or ignorable element."""

    node: Node
    source: Node
    target: Node | None
    segment: SegmentPair

    @property
    def is_translatable(self) -> bool:
        return self.node.local == "segment" and self.segment.has_text

    @property
    def spacing(self) -> str:
        """What an ignorable puts into the target, as markup."""
        held = self.target or self.source
        return held.document[held.inner_start : held.inner_end]

    def spelled(self, text: str) -> str:
        cp = f"{self.node.prefix}cp"
        escaped = escape(text, {"\r": "&#13;"})
        return NOT_IN_XML.sub(lambda found: f'<{cp} hex="{ord(found[0]):04X}"/>', escaped)


@dataclass(frozen=True, slots=True)
class UnitElement:
    """A unit element and its segments."""

    node: Node
    parts: list[_SegmentElement]

    @property
    def units(self) -> list[Unit]:
        return [part.segment.unit for part in self.parts if part.is_translatable]

    def write(self, translations: Translations, changes: Changes, language: str) -> None:
        places = [at for at, part in enumerate(self.parts) if part.is_translatable]
        gaps = [self.parts[first + 1 : last] for first, last in pairwise(places)]
        targets, dropped = respaced(
            [self.parts[at].segment.unit for at in places],
            [self.parts[at].segment.revised(translations) for at in places],
            ["".join(part.spacing for part in gap) for gap in gaps],
            language,
        )
        if not any(targets):
            return
        revised = dict(zip(places, targets, strict=True))
        emptied = {part.node for at in dropped for part in gaps[at]}
        for at, part in enumerate(self.parts):
            source, own = part.source, part.segment.unit
            if part.node in emptied:
                put_target(changes, source, part.target, "", {})
            elif unit := revised.get(at):
                state = "translated" if unit.status is Status.CONFIRMED else "initial"
                # A sub-state refines the state that it came with, and must not outlive it.
                changes.set(part.node, {"state": state, "subState": None})
                if unit.target != own.target:
                    content = part.segment.markup(unit.target, part.spelled)
                    put_target(changes, source, part.target, content, {})
            elif own.source.has_tags and not part.is_translatable and part.target is None:
                # The other half of one of these codes may now be in a target.
                content = source.document[source.inner_start : source.inner_end]
                put_target(changes, source, None, content, {})


def unit_elements(root: Node) -> Iterator[UnitElement]:
    for number, (node, locked) in enumerate(walk(root, ("file", "group"), "unit"), 1):
        names = {
            data.get("id"): data.text
            for original in node.children("originalData")
            for data in original.children("data")
        }
        notes = [
            note.text.strip() for each in node.children("notes") for note in each.children("note")
        ]
        notes += limit_notes(node)
        parts, offers = [], list(node.descendants("match"))
        for place, part in enumerate(node.children("segment", "ignorable"), 1):
            if source := part.child("source"):
                target = part.child("target")
                segment = SegmentPair.read(f"{number}/{place}", source, target, names)
                if part.get("state") == "initial":
                    segment = segment.without_copy()
                segment = segment.described(
                    confirmed=part.get("state") in _CONFIRMED_STATES,
                    locked=locked,
                    note="\n".join(notes),
                    context=node.get("name"),
                    tool=standard_state(part.get("state"), part.get("subState")),
                )
                parts.append(_SegmentElement(part, source, target, with_draft(segment, offers)))
        yield UnitElement(node, parts)
