"""TermBase eXchange: versions 2 and 3 are read, and TBX-Basic in version 2 is written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml import etree

from catdesk.formats.xml import XML_LANG, Element, add_child, inner_text, local

Fields = tuple[tuple[str, str], ...]
"""Names and values, as the file has them."""


@dataclass(frozen=True, slots=True)
class Designation:
    """One way to name a concept in one language."""

    language: str
    text: str
    fields: Fields = ()


@dataclass(frozen=True, slots=True)
class Concept:
    """A termbase entry: one meaning, with its terms in each language."""

    designations: tuple[Designation, ...]
    fields: Fields = ()


def tbx_concepts(root: Element) -> list[Concept]:
    return [
        Concept(tuple(_designations(entry)), tuple(_fields(entry)))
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
        sections: dict[str, Element] = {}
        for designation in concept.designations:
            if designation.language not in sections:
                sections[designation.language] = add_child(entry, "langSet")
                sections[designation.language].set(XML_LANG, designation.language)
            group = add_child(sections[designation.language], "tig")
            add_child(group, "term", designation.text)
            for name, value in designation.fields:
                if name == "note":
                    add_child(group, name, value)
                else:
                    add_child(group, "termNote", value, type=name)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _designations(entry: Element) -> Iterator[Designation]:
    for section in entry.iter("{*}langSet", "{*}langSec"):
        language = section.get(XML_LANG) or section.get("lang") or ""
        for group in section.iter("{*}tig", "{*}ntig", "{*}termSec"):
            term = next(group.iter("{*}term"), None)
            if term is not None and (text := field_text(term)):
                yield Designation(language, text, (*_fields(section), *_fields(group)))


def _fields(level: Element) -> Iterator[tuple[str, str]]:
    """The level's own data: named by a type attribute or, in the DCT style, by the element."""
    for child in level.iterchildren("{*}*"):
        name = local(child.tag)
        if name.endswith("Grp"):
            if name != "transacGrp":
                yield from _fields(child)
        elif name not in ("langSet", "langSec", "tig", "ntig", "termSec", "term"):
            yield child.get("type", name), field_text(child)


def field_text(element: Element) -> str:
    return re.sub(r"[ \t\r\n]+", " ", inner_text(element)).strip()
