"""A source and its target, with the inline elements of XLIFF 1 and 2 as tags."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from xml.sax.saxutils import escape

from catdesk.formats.codes import Code, Inline, Piece
from catdesk.formats.starttags import with_attributes
from catdesk.formats.textfile import printable
from catdesk.formats.units import Status, ToolState, Translation, Translations, Unit
from catdesk.formats.xliff.tree import Changes, Node, element
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.tags import each_pair_once

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HEX = re.compile(r"0*(?:10|[0-9a-f])?[0-9a-f]{1,4}", re.IGNORECASE)
_HALVES = {
    "bpt": ("bpt", TagKind.OPEN), "ept": ("bpt", TagKind.CLOSE),
    "bx": ("bx", TagKind.OPEN), "ex": ("bx", TagKind.CLOSE),
    "sc": ("sc", TagKind.OPEN), "ec": ("sc", TagKind.CLOSE),
    "sm": ("sm", TagKind.OPEN), "em": ("sm", TagKind.CLOSE),
}  # fmt: skip
_DESCRIPTIONS = ("equiv-text", "disp", "dispStart", "equiv", "ctype", "subType", "mtype", "type")
_REVISIONS = (
    "x-sdl-added",
    "x-sdl-deleted",
    "x-sdl-feedback-added",
    "x-sdl-feedback-deleted",
    "x-mq-tc",
)


@dataclass(frozen=True, slots=True)
class SegmentPair:
    """A source and its target, with the codes that their tags stand for."""

    unit: Unit
    inline: Inline
    """The source, with the target's own spelling of each code that both have."""
    annotations: list[Node]
    """Comments and other marks that only the target has."""

    @staticmethod
    def read(
        address: str,
        source: Node,
        target: Node | None,
        names: Mapping[str, str],
        refined: Callable[[list[Piece]], list[Piece]] = list,
    ) -> "SegmentPair":
        """`names` has the original markup for the ids and references of codes."""
        inline = Inline.of(refined(list(_pieces(source, names, lambda mark: True))))
        unit = Unit(address, inline.text, inline.tag_names, whole=True)
        if target is None or not target.content:
            return SegmentPair(unit, inline, [])
        identities = {code.identity for code in inline.codes.values()}

        def is_shared(mark: Node) -> bool:
            return _identity(mark) in identities

        own = Inline.of(refined(list(_pieces(target, names, is_shared))))
        text, codes = _matched(own, inline)
        annotations = [
            mark
            for mark in target.descendants("mrk")
            if not is_shared(mark) and mark.get("mtype") not in (*_REVISIONS, "seg")
        ]
        unit = replace(unit, target=text if text.plain.strip() else Text())
        return SegmentPair(unit, Inline(inline.text, {**inline.codes, **codes}), annotations)

    @property
    def has_text(self) -> bool:
        return bool(self.unit.source.plain.strip())

    def without_copy(self) -> "SegmentPair":
        """Many programs fill a new target with a copy of the source, which is no translation."""
        is_copy = self.unit.target == self.unit.source
        return replace(self, unit=replace(self.unit, target=Text())) if is_copy else self

    def described(self, confirmed: bool, **fields: Any) -> "SegmentPair":
        """`fields` are the unit's."""
        status = Status.CONFIRMED if confirmed else Status.DRAFT
        status = status if self.unit.target else Status.UNTRANSLATED
        return SegmentPair(
            replace(self.unit, status=status, **fields), self.inline, self.annotations
        )

    def revised(self, translations: Translations) -> Translation | None:
        """The new target and status, unless both are as in the file."""
        unit = self.unit
        translation = translations.of(unit.address, unit.source)
        if translation is None:
            return None
        status = translation.status if translation.target else Status.UNTRANSLATED
        if (translation.target, status) == (unit.target, unit.status):
            return None
        return replace(translation, status=status)

    def markup(self, target: Text, spell: Callable[[str], str]) -> str:
        """The content of a target element. The old target's annotations now span all of it."""
        pieces = self.inline.pieces_for(each_pair_once(target))
        markup = "".join(spell(piece) if isinstance(piece, str) else piece.raw for piece in pieces)
        before, after = "", ""
        for mark in reversed(self.annotations):
            if mark.content:
                markup = element(mark.start_tag, mark.name, markup)
            elif "end" in mark.attributes.values():  # memoQ marks a range with two empty ones.
                after = mark.raw + after
            else:
                before = mark.raw + before
        return before + markup + after


def standard_state(state: str, qualifier: str) -> ToolState | None:
    return ToolState("XLIFF", state, qualifier) if state or qualifier else None


def spelled(text: str) -> str:
    """As XML character data, without the control characters that XML cannot hold."""
    return "&#13;".join(escape(printable(part)) for part in text.split("\r"))


def put_target(
    changes: Changes,
    source: Node,
    target: Node | None,
    content: str | None,
    attributes: Mapping[str, str | None],
) -> None:
    """Change the target, or add one after `source`. A content of None stays as it is."""
    declared = {name: uri for name, uri in source.attributes.items() if name.startswith("xmlns:")}
    if target is None:
        name = f"{source.prefix}target"
        added = {**declared, "xml:space": source.get("xml:space"), **attributes}
        tag = with_attributes(f"<{name}>", added)
        changes.add_after(source, element(tag, name, content or ""))
        return
    changes.set(target, {**declared, **attributes})
    if content is not None:
        changes.fill(target, content)


def _identity(node: Node) -> str:
    label = node.get("id") or node.get("mid") or node.get("startRef") or node.get("rid")
    return f"{node.local} {label or sorted(node.attributes.items())}"


def _pieces(
    parent: Node, names: Mapping[str, str], is_shown: Callable[[Node], bool]
) -> Iterator[Piece]:
    for node in parent.content:
        if isinstance(node, str):
            yield node
        elif node.local == "cp" and _HEX.fullmatch(node.get("hex")):
            yield chr(int(node.get("hex"), 16))
        elif node.local == "mrk" and not is_shown(node):
            if not node.get("mtype").endswith("-deleted") and node.get("mq:tctype") != "del":
                yield from _pieces(node, names, is_shown)
        elif inner := _translatable_part(node):
            code = _code(node, names, paired=True)
            opening = node.document[node.start : inner.inner_start]
            yield replace(code, raw=opening, kind=TagKind.OPEN)
            yield from _pieces(inner, names, is_shown)
            yield replace(code, raw=node.document[inner.inner_end : node.end], kind=TagKind.CLOSE)
        else:
            yield _code(node, names, paired=False)


def _translatable_part(node: Node) -> Node | None:
    """The element itself if it is around text; the sub-flow of a placeholder that has one."""
    if node.local in ("ph", "it"):
        flows = node.children("sub")
        return flows[0] if len(flows) == 1 and flows[0].text.strip() else None
    protected = node.get("translate") == "no" or node.get("mtype") in ("protected", "x-sdl-deleted")
    is_code = node.local in _HALVES or node.local == "x"
    return node if node.content and not protected and not is_code else None


def _code(node: Node, names: Mapping[str, str], paired: bool) -> Code:
    reference = node.get("dataRef") or node.get("dataRefStart") or node.get("id")
    described = next(filter(None, map(node.get, _DESCRIPTIONS)), node.local)
    # memoQ writes {} for formatting that the type describes.
    own = "" if paired or node.text == "{}" else node.text
    name = own or names.get(reference) or described
    if paired:
        return Code("", name, key=str(node.start), identity=_identity(node))
    if node.local not in _HALVES:
        return Code(node.raw, name, identity=_identity(node))
    family, kind = _HALVES[node.local]
    key = f"{family} {node.get('rid') or node.get('startRef') or node.get('id')}"
    return Code(node.raw, name, kind, key, identity=_identity(node))


def _matched(target: Inline, source: Inline) -> tuple[Text, dict[Tag, Code]]:
    """The target with the source's tag numbers, and its codes for the tags that both have."""
    free: defaultdict[tuple[str, TagKind], deque[Tag]] = defaultdict(deque)
    for tag, code in source.codes.items():
        free[code.identity, code.kind].append(tag)
    extra = max((tag.number for tag in source.codes), default=0)
    tags: dict[Tag, Tag] = {}
    for tag, code in target.codes.items():
        if candidates := free[code.identity, code.kind]:
            # Where ids repeat, a closing half must follow its own opening half.
            opener = tags.get(tag.partner) if tag.kind is TagKind.CLOSE else None
            tags[tag] = opener.partner if opener and opener.partner in candidates else candidates[0]
            candidates.remove(tags[tag])
        elif tag.kind is TagKind.CLOSE:
            tags[tag] = tags[tag.partner].partner
        else:
            extra += 1
            tags[tag] = Tag(extra, tag.kind)
    codes = {
        own: target.codes[tag]
        for tag, own in tags.items()
        if own in source.codes and own.kind is tag.kind and own.partner == tags[tag.partner]
    }
    parts = (part if isinstance(part, str) else tags[part] for part in target.text.parts())
    return Text.join(parts), codes


def walk(
    parent: Node, holders: tuple[str, ...], unit: str, *, locked: bool = False
) -> Iterator[tuple[Node, bool]]:
    """Each `unit` within `holders`, and whether it has or inherits translate="no"."""
    for node in parent.children(*holders, unit):
        own = node.get("translate", "no" if locked else "yes") == "no"
        if node.local == unit:
            yield node, own
        else:
            yield from walk(node, holders, unit, locked=own)
