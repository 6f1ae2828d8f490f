"""TermBase eXchange: versions 2 and 3 are read, and TBX-Basic in version 2 is written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from lxml import etree

from catdesk.formats.units import FormatError
from catdesk.formats.xml import XML_LANG, Element, add_child, inner_text, local, parse_xml

_STATUS_FIELDS = ("administrativeStatus", "normativeAuthorization", "termStatus", "usageStatus")
_NOTE_FIELDS = ("definition", "note", "usageNote", "transferComment")


class Usage(IntEnum):
    """How far a term may be used, best first."""

    PREFERRED = 0
    ADMITTED = 1
    DEPRECATED = 2


_DEPRECATED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


@dataclass(frozen=True, slots=True)
class Designation:
    """One way to name a concept in one language."""

    language: str
    text: str
    usage: Usage = Usage.ADMITTED
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Concept:
    """A termbase entry: one meaning, with its terms in each language."""

    designations: tuple[Designation, ...]
    notes: tuple[str, ...] = ()


def read_tbx(data: bytes) -> list[Concept]:
    root = parse_xml(data)
    if local(root.tag) not in ("martif", "tbx", "TBX"):
        raise FormatError("It is not a TBX glossary. Export the terms again as TBX or CSV.")
    return [
        Concept(tuple(_designations(entry)), _notes(entry))
        for entry in root.iter("{*}termEntry", "{*}conceptEntry")
    ]


def write_tbx(concepts: Iterable[Concept], language: str) -> bytes:
    root = etree.Element("martif", {"type": "TBX-Basic", XML_LANG: language})
    header = add_child(root, "martifHeader")
    add_child(add_child(add_child(header, "fileDesc"), "sourceDesc"), "p", "Exported from catdesk")
    add_child(add_child(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = add_child(add_child(root, "text"), "body")
    for number, concept in enumerate(concepts, 1):
        entry = add_child(body, "termEntry", id=f"c{number}")
        for note in concept.notes:
            add_child(entry, "note", note)
        sections: dict[str, Element] = {}
        for designation in concept.designations:
            if designation.language not in sections:
                sections[designation.language] = add_child(entry, "langSet")
                sections[designation.language].set(XML_LANG, designation.language)
            group = add_child(sections[designation.language], "tig")
            add_child(group, "term", designation.text)
            status = f"{designation.usage.name.lower()}Term-admn-sts"
            add_child(group, "termNote", status, type="administrativeStatus")
            for note in designation.notes:
                add_child(group, "note", note)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _designations(entry: Element) -> Iterator[Designation]:
    for section in entry.iter("{*}langSet", "{*}langSec"):
        language = section.get(XML_LANG) or section.get("lang") or ""
        for group in section.iter("{*}tig", "{*}ntig", "{*}termSec"):
            term = next(group.iter("{*}term"), None)
            if term is not None and (text := _text(term)):
                yield Designation(language, text, _usage(group), _notes(section) + _notes(group))


def _usage(group: Element) -> Usage:
    for field, value in _fields(group):
        status = value.lower().replace(" ", "")
        # memoQ and others write a field of their own for this.
        if field.lower() == "forbidden" and status == "true":
            return Usage.DEPRECATED
        if field in _STATUS_FIELDS and status.startswith(_DEPRECATED):
            return Usage.DEPRECATED
        if field in _STATUS_FIELDS and status.startswith("preferred"):
            return Usage.PREFERRED
    return Usage.ADMITTED


def _notes(level: Element) -> tuple[str, ...]:
    return tuple(value for field, value in _fields(level) if field in _NOTE_FIELDS and value)


def _fields(level: Element) -> Iterator[tuple[str, str]]:
    """The level's own data: named by a type attribute or, in the DCT style, by the element."""
    for child in level.iterchildren("{*}*"):
        name = local(child.tag)
        if name.endswith("Grp"):
            if name != "transacGrp":
                yield from _fields(child)
        elif name not in ("langSet", "langSec", "tig", "ntig", "termSec"):
            yield child.get("type", name), _text(child)


def _text(element: Element) -> str:
    return re.sub(r"[ \t\r\n]+", " ", inner_text(element)).strip()
