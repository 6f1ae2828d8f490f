"""Parsing XML from outside: entities never read a file or the network."""

import re

from lxml import etree

from catdesk.formats.units import FormatError

Element = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """The root element. libxml2 itself refuses nesting past 256 and text nodes past 10 MB."""
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        strip_cdata=False,
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise FormatError(f"Its XML is damaged ({error.msg}). Ask for a new copy.") from error


def local(name: object) -> str:
    """A name without its namespace. Empty for a comment, whose tag is a function."""
    return name.rpartition("}")[2] if isinstance(name, str) else ""


def namespace(element: Element) -> str:
    """With its braces. Strict and Transitional office files differ in little else."""
    return element.tag[: element.tag.find("}") + 1]


def attributes_of(element: Element) -> dict[str, str]:
    return dict(element.items())  # type: ignore[arg-type]  # lxml gives str, its stubs say bytes too


def inner_text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def xml_text(text: str) -> str:
    """With a space for each control character, which XML cannot hold in any form."""
    return _NOT_IN_XML.sub(" ", text)


def add_child(parent: Element, name: str, text: str = "", /, **attributes: str) -> Element:
    child = etree.SubElement(parent, name, {key: xml_text(v) for key, v in attributes.items()})
    child.text = xml_text(text) or None
    return child
