"""XML as a tree that knows where each element stands, so that it can be changed in place.

Writing a tree out again would respell quotes, references and line ends throughout a client's file.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from catdesk.formats.starttags import with_attributes
from catdesk.formats.textfile import Splice, TextFile, edited
from catdesk.formats.units import FormatError

MAX_DEPTH = 200
MAX_XML_TAGS = 5_000_000
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)""")
_UNMARKED = {b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")


@dataclass(slots=True, eq=False)
class Node:
    """An element, with its place in the document's text."""

    name: str
    """With its prefix, as written; so are the names of attributes."""
    attributes: dict[str, str]
    document: str = field(repr=False)
    start: int
    inner_start: int
    inner_end: int = 0
    end: int = 0
    content: "list[str | Node]" = field(default_factory=list)

    @property
    def local(self) -> str:
        return self.name.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.name[: self.name.rfind(":") + 1]

    @property
    def raw(self) -> str:
        return self.document[self.start : self.end]

    @property
    def start_tag(self) -> str:
        return self.document[self.start : self.inner_start]

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.content)

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def children(self, *names: str) -> "list[Node]":
        """Those with one of the names, and with this element's prefix."""
        prefix = self.prefix
        wanted = [prefix + name for name in names] if prefix else names
        return [part for part in self.content if isinstance(part, Node) and part.name in wanted]

    def child(self, name: str) -> "Node | None":
        return next(iter(self.children(name)), None)

    def descendants(self, local: str) -> "Iterator[Node]":
        """Those with this name, whatever their prefix."""
        for part in self.content:
            if isinstance(part, Node):
                if part.local == local:
                    yield part
                yield from part.descendants(local)


def parse(data: bytes) -> tuple[TextFile, Node]:
    if data.count(b"<") > MAX_XML_TAGS:
        raise FormatError(f"It has more than {MAX_XML_TAGS:,} XML tags. Ask for it in parts.")
    declared = _DECLARED.match(data)
    encoding = declared[1].decode() if declared else _UNMARKED.get(data[:2], "utf-8")
    # A declaration that can be read as ASCII is wrong about UTF-16; .NET programs write such files.
    file = TextFile.read(data, "utf-8" if encoding.lower() == "utf-16" else encoding)
    try:
        return file, _Builder(file.text).build()
    except expat.ExpatError as error:
        raise FormatError(f"Its XML is damaged ({error}). Ask for a new copy.") from error


class _Builder:
    """An expat parser that makes a tree of nodes."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._characters = len(text) - len(text.lstrip())
        self._utf8 = text[self._characters :].encode(errors="replace")
        self._bytes = 0
        self._open = [Node("", {}, text, 0, 0)]
        self._parser = expat.ParserCreate("utf-8")

    def build(self) -> Node:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = lambda text: self._open[-1].content.append(text)
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        try:
            parser.Parse(self._utf8, True)
        finally:
            del self._parser  # With its handlers, it would keep the tree alive in a cycle.
        return next(part for part in self._open[0].content if isinstance(part, Node))

    def _tag_span(self) -> tuple[int, int]:
        index = self._parser.CurrentByteIndex
        self._characters += len(self._utf8[self._bytes : index].decode())
        self._bytes = index
        found = _TAG.match(self._text, self._characters)
        assert found, "expat has just read a tag here"
        return found.span()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise FormatError(f"Its XML is nested more than {MAX_DEPTH} deep. Ask for a new copy.")
        node = Node(name, attributes, self._text, *self._tag_span())
        self._open[-1].content.append(node)
        self._open.append(node)

    def _end(self, name: str) -> None:
        node = self._open.pop()
        if self._text[node.inner_start - 2] == "/":
            node.inner_end = node.end = node.inner_start
        else:
            node.inner_end, node.end = self._tag_span()

    @staticmethod
    def _refuse_entity(name: str, *details: object) -> None:
        raise FormatError(
            f"It uses an XML entity of its own (&{name};), which is not read for safety. "
            "Ask for a copy without entities."
        )


def element(start_tag: str, name: str, content: str) -> str:
    """An element around `content`, from a start tag that may have been an empty one."""
    opening = start_tag[:-2].rstrip() + ">" if start_tag.endswith("/>") else start_tag
    return f"{opening}{content}</{name}>"


def _indent(node: Node) -> str:
    """The line break and spaces before an element."""
    before = node.document[max(0, node.start - 200) : node.start]
    gap = before[len(before.rstrip()) :]
    return gap[max(gap.rfind("\r" if "\r" in gap else "\n"), 0) :]


class Changes:
    """Changes to a parsed document. Nothing in a filled or removed element may be changed."""

    def __init__(self) -> None:
        self._attributes: dict[Node, dict[str, str | None]] = {}
        self._contents: dict[Node, str] = {}
        self._splices: list[Splice] = []

    def set(self, node: Node, attributes: Mapping[str, str | None]) -> None:
        """None removes an attribute."""
        self._attributes.setdefault(node, {}).update(attributes)

    def fill(self, node: Node, content: str) -> None:
        self._contents[node] = content

    def add_after(self, node: Node, markup: str) -> None:
        """On a line of its own, if the node has one."""
        self._splices.append(Splice(node.end, node.end, _indent(node) + markup))

    def add_before(self, node: Node, markup: str) -> None:
        self._splices.append(Splice(node.start, node.start, markup + _indent(node)))

    def remove(self, node: Node) -> None:
        self._splices.append(Splice(node.start - len(_indent(node)), node.end, ""))

    def splice(self, *splices: Splice) -> None:
        self._splices += splices

    def applied_to(self, text: str) -> str:
        edits = list(self._splices)
        for node in {*self._attributes, *self._contents}:
            tag = with_attributes(node.start_tag, self._attributes.get(node, {}))
            if node in self._contents:
                filled = element(tag, node.name, self._contents[node])
                edits.append(Splice(node.start, node.end, filled))
            else:
                edits.append(Splice(node.start, node.inner_start, tag))
        return edited(text, edits)
