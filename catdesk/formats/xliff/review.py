"""Any project's segments as XLIFF 1.2 for a reviewer, and back from the reviewer's tool."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from xml.sax.saxutils import quoteattr

from catdesk.formats.fingerprint import FINGERPRINT, fingerprint
from catdesk.formats.review_table.rows import ReviewedFile, ReviewRow
from catdesk.formats.textfile import printable
from catdesk.formats.units import FormatError, Status, Unit
from catdesk.formats.xliff import elements
from catdesk.formats.xliff.segments import NOT_IN_XML, spelled
from catdesk.formats.xliff.tree import Node, parse
from catdesk.formats.xliff.version1 import STATES
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.tags import tag_faults

_NUMBER = re.compile(r"[1-9][0-9]{0,17}")
_TAG_ID = re.compile(r"[a-z]?([1-9][0-9]{0,3})")
_CHARACTER_ID = re.compile(r"U([0-9A-F]{4})")
_KINDS = {
    **dict.fromkeys(("bx", "bpt", "sc"), TagKind.OPEN),
    **dict.fromkeys(("ex", "ept", "ec"), TagKind.CLOSE),
}


@dataclass(frozen=True, slots=True)
class ReviewSegment:
    """A segment as it goes to a reviewer."""

    id: int
    document: str
    source: Text
    target: Text
    status: Status
    locked: bool = False
    note: str = ""


def write_review(project: str, languages: LanguagePair, segments: Iterable[ReviewSegment]) -> bytes:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
    ]
    for document, own in groupby(segments, lambda segment: segment.document):
        lines += [
            f'<file original={quoteattr(printable(document))} datatype="plaintext" '
            f'source-language="{languages.source}" target-language="{languages.target}" '
            f'product-name="catdesk" build-num={quoteattr(project)}>',
            "<body>",
            *(line for segment in own for line in _trans_unit(segment)),
            "</body>",
            "</file>",
        ]
    return "\n".join([*lines, "</xliff>", ""]).encode(errors="replace")


def read_review(data: bytes) -> ReviewedFile:
    """Segments that the reviewer's tool split are joined again."""
    _, root = parse(data)
    files = root.children("file")
    segments = [
        _row(each.node, each.units)
        for each in elements(root)
        if _NUMBER.fullmatch(each.node.get("id"))
    ]
    if not segments:
        raise FormatError("It has no segments of a catdesk project. Is it the reviewed file?")
    projects = (file.get("build-num") for file in files if file.get("product-name") == "catdesk")
    return ReviewedFile(next(projects, None) or None, segments)


def _trans_unit(segment: ReviewSegment) -> Iterator[str]:
    locked = ' translate="no"' if segment.locked else ""
    # Both sides must use the same elements, or other tools do not see that the tags match.
    as_groups = all(map(_is_nested, (segment.source, segment.target)))
    sent = fingerprint(segment.target)
    yield f'<trans-unit id="{segment.id}" extradata="{sent}" xml:space="preserve"{locked}>'
    yield f"<source>{_markup(segment.source, as_groups)}</source>"
    yield f'<target state="{STATES[segment.status]}">{_markup(segment.target, as_groups)}</target>'
    if segment.note:
        yield f"<note>{spelled(segment.note)}</note>"
    yield "</trans-unit>"


def _is_nested(text: Text) -> bool:
    tags = set(text.tags)
    whole = len(tags) == len(text.tags) and all(tag.partner in tags for tag in tags)
    return whole and not tag_faults(text, text)


def _markup(text: Text, as_groups: bool) -> str:
    pairs = ('<g id="{}">', "</g>") if as_groups else ('<bx id="{}"/>', '<ex id="{}"/>')
    markup = []
    for part in text.parts():
        if isinstance(part, Tag):
            markup.append((*pairs, '<x id="{}"/>')[part.kind].format(part.number))
            continue
        # A control character travels as a placeholder, so that it is not reported as a change.
        controls = [f'<x id="U{ord(each):04X}"/>' for each in NOT_IN_XML.findall(part)]
        for run, control in zip(NOT_IN_XML.split(part), [*controls, ""], strict=True):
            markup += [spelled(run), control]
    return "".join(markup)


def _row(node: Node, units: list[Unit]) -> ReviewRow:
    sources: list[str | Tag] = []
    targets: list[str | Tag] = []
    for holder in node.children("segment", "ignorable") or [node]:
        source, target = holder.child("source"), holder.child("target")
        target = target or (source if holder.local == "ignorable" else None)
        sources += _parts(source) if source else ()
        targets += _parts(target) if target else ()
    note = "\n".join(dict.fromkeys(unit.note for unit in units if unit.note))
    sent = found[0] if (found := re.fullmatch(FINGERPRINT, node.get("extradata"))) else None
    return ReviewRow(int(node.get("id")), Text.join(sources), Text.join(targets), sent, note)


def _parts(parent: Node) -> Iterator[str | Tag]:
    for node in parent.content:
        if isinstance(node, str):
            yield node
        elif node.local == "mrk":
            yield from () if node.get("mtype").endswith("-deleted") else _parts(node)
        elif character := _CHARACTER_ID.fullmatch(node.get("id")):
            yield chr(int(character[1], 16))
        else:
            found = _TAG_ID.fullmatch(node.get("rid") or node.get("startRef") or node.get("id"))
            if node.local in ("g", "pc"):
                pair = [Tag(int(found[1]), TagKind.OPEN)] if found else []
                yield from (*pair, *_parts(node), *(tag.partner for tag in pair))
            elif found:
                yield Tag(int(found[1]), _KINDS.get(node.local, TagKind.SINGLE))
