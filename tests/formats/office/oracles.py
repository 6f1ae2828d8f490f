"""What an office file shows and how, worked out without catdesk's code.

Each paragraph is flattened to a list: its characters, each with its formatting, and every other
element, in order. How the text was cut into runs is thus the only thing that cannot be compared.
"""

import re
from typing import NamedTuple

from lxml import etree

from tests.formats.contract import ACCENTS
from tests.formats.office.packages import unzipped

LANGUAGE = {"lang", "altLang", "language", "country", "language-asian", "language-complex"}
DESCRIPTIONS = {
    *((element, key) for element in ("docPr", "cNvPr") for key in ("descr", "title")),
    *(("shape", "alt"), ("rect", "alt"), ("tblCaption", "val"), ("tblDescription", "val")),
}
SEEN_ON_BLANKS = {"u", "strike", "highlight", "hlinkClick", "text-underline-style"}


class Character(NamedTuple):
    value: str
    formatting: frozenset = frozenset()


def name(node):
    return (node if isinstance(node, str) else node.tag).rpartition("}")[2]


def attributes(element):
    return {name(key): value for key, value in sorted(element.items())}


def children(element, *names):
    found = () if element is None else element.iterchildren("*")
    return [child for child in found if not names or name(child) in names]


def characters(text, formatting=None):
    """Unless it is underlined or the like, a blank looks the same in any formatting."""
    full = frozenset((formatting or {}).items())
    blank = frozenset(pair for pair in full if pair[0] in SEEN_ON_BLANKS)
    return [Character(each, blank if each.isspace() else full) for each in text]


class Oracle:
    """Subclasses say which elements hold text, by returning them flattened from `line`."""

    text_attributes = frozenset()

    def __init__(self, data):
        self.parts = unzipped(data)
        self.roots = {
            part: etree.fromstring(content)
            for part, content in self.parts.items()
            if part.endswith((".xml", ".rels")) and content
        }
        self.texts, self.skeleton = [], {}
        for part, content in self.parts.items():
            self.part, before = part, len(self.texts)
            if part in self.roots and self.is_shown(part):
                outline = self.outline(self.roots[part])
                if len(self.texts) > before or self.may_change(part):
                    content = outline
            elif part.endswith(".xlsx"):
                content = self.embedded(content)
            self.skeleton[part] = content

    def is_shown(self, part):
        return True

    def may_change(self, part):
        return False

    def embedded(self, data):
        return {part: b"" if "Strings" in part else each for part, each in unzipped(data).items()}

    def line(self, element):
        raise NotImplementedError

    def outline(self, element):
        own = {key: value for key, value in attributes(element).items() if key not in LANGUAGE}
        for key in own:
            is_text = (name(element), key) in self.text_attributes | DESCRIPTIONS
            is_file = re.search(r"(?i)\.(png|jpe?g|gif|wmf)$|^https?:", own[key])
            if is_text and not is_file and re.search(r"[^\W\d]\w", own[key]):
                self.texts.append(own[key])
                own[key] = own[key].translate(ACCENTS)
        line = self.line(element)
        if line is None:
            content = [self.outline(child) for child in children(element)]
            return name(element), own, (element.text or "").strip(), content
        own.pop("space", None)
        text = "".join(each.value for each in line if isinstance(each, Character))
        if text.strip():
            self.texts.append(text)
        return (
            name(element),
            own,
            [
                (each.value.translate(ACCENTS), each.formatting)
                if isinstance(each, Character)
                else each
                for each in line
            ],
        )


class DrawingOracle(Oracle):
    """Slides, charts, diagrams and shapes."""

    def line(self, element):
        if name(element) == "v" and "strCache" in map(name, element.iterancestors()):
            return characters(element.text)
        if name(element) != "p" or "drawingml" not in element.tag:
            return None
        shapes = element.iterancestors("{*}sp")
        is_prompt = any(shape.find(".//{*}ph") is not None for shape in shapes)
        if is_prompt and re.search("Master|Layout", self.part):
            return None
        line = []
        for child in children(element):
            if name(child) not in ("r", "br"):
                line.append(self.outline(child))
                continue
            formatting = {}
            for properties in children(child, "rPr"):
                given = attributes(properties)
                formatting = {
                    key: given[key] for key in ("b", "i", "u", "sz", "baseline") if key in given
                }
                formatting |= {name(each): str(self.outline(each)) for each in children(properties)}
            shown = {key: value for key, value in formatting.items() if value != "0"}
            line += characters(child.findtext("{*}t", "\n"), shown)
        return line


class WordOracle(DrawingOracle):
    text_attributes = frozenset(
        {("textpath", "string"), ("lvlText", "val"), ("listItem", "displayText")}
    )
    _CHARACTERS = (("tab", "\t"), ("br", "\n"), ("noBreakHyphen", "\u2011"), ("softHyphen", "\xad"))
    _CONTAINERS = (
        "hyperlink",
        "ins",
        "moveTo",
        "sdt",
        "sdtContent",
        "smartTag",
        "ruby",
        "rubyBase",
    )
    _FORMATTING = (
        *("b", "i", "u", "strike", "dstrike", "caps", "smallCaps", "color", "sz", "vertAlign"),
        *("highlight", "rFonts", "vanish", "rPrChange"),
    )

    def is_shown(self, part):
        return "glossary" not in part

    def line(self, element):
        if name(element) != "p" or "wordprocessingml" not in element.tag:
            return super().line(element)
        if {"del", "moveFrom", "rt"} & set(map(name, element.iterancestors())):
            return None
        named = element.find("{*}pPr/{*}pStyle")
        style = self._style("Normal" if named is None else attributes(named)["val"])
        defaults = self.roots["word/styles.xml"].find(".//{*}rPrDefault/{*}rPr")
        return self._flat(element, self._values(defaults) | style, {})

    def _flat(self, holder, inherited, formatting):
        line = []
        for child in children(holder):
            kind, own = name(child), attributes(child)
            text = child.text or "" if kind == "t" else dict(self._CHARACTERS).get(kind)
            is_value = child.find("{*}sdtPr/{*}date") is not None
            if kind == "r":
                direct = child.find("{*}rPr")
                styles = [
                    self._style(attributes(each)["val"]) for each in children(direct, "rStyle")
                ]
                values = inherited | (styles[0] if styles else {}) | self._values(direct)
                line += self._flat(child, inherited, {k: v for k, v in values.items() if v})
            elif text is not None and "vanish" not in formatting and "type" not in own:
                line += characters(text, formatting)
            elif (kind in self._CONTAINERS and not is_value) or (
                kind == "fldSimple" and not re.match(" ?(DATE|PAGE|SEQ|NUMPAGES)", own["instr"])
            ):
                if kind == "ins":
                    del own["id"]
                # Two halves of one link or insertion count as one.
                if line[-1:] == [("end", kind, own)]:
                    line.pop()
                else:
                    line.append(("start", kind, own))
                line += [*self._flat(child, inherited, {}), ("end", kind, own)]
            elif kind not in ("rPr", "proofErr", "lastRenderedPageBreak"):
                line.append((self.outline(child), formatting))
        return line

    def _style(self, identifier):
        for style in children(self.roots["word/styles.xml"], "style"):
            if attributes(style).get("styleId") == identifier:
                bases = [
                    self._style(attributes(each)["val"]) for each in children(style, "basedOn")
                ]
                return (bases[0] if bases else {}) | self._values(style.find("{*}rPr"))
        return {}

    def _values(self, properties):
        values = {}
        for each in children(properties, *self._FORMATTING):
            own = attributes(each)
            value = (
                own.get("asciiTheme", own.get("ascii"))
                if name(each) == "rFonts"
                else own.get("val", "1")
            )
            if value:
                values[name(each)] = None if value in ("0", "none", "auto", "000000") else value
        return values


def decoded(element):
    return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), element.text or "")


class ExcelOracle(DrawingOracle):
    text_attributes = frozenset({("tableColumn", "name"), ("sheet", "name")})

    def may_change(self, part):
        return part.startswith(("xl/worksheets/sheet", "xl/charts/"))

    def line(self, element):
        kind = name(element)
        if kind in ("oddHeader", "oddFooter"):
            pieces = re.split('(&"[^"]*"|&[0-9]+|&[A-Z])', decoded(element).replace("&&", "\0"))
            return [
                each
                for index, piece in enumerate(pieces)
                for each in ([piece] if index % 2 else characters(piece.replace("\0", "&")))
            ]
        if kind in ("f", "definedName"):
            # Names of sheets and columns are translated, and may then need quotation marks.
            return [(element.text or "").replace("'", "").translate(ACCENTS)]
        if kind not in ("si", "is", "text"):
            return super().line(element)
        line = []
        for text in element.iter("{*}t"):
            properties = children(text.getparent().find("{*}rPr"), "b", "i", "u", "strike")
            line += characters(decoded(text), {name(each): True for each in properties})
        return line


class OpenDocumentOracle(Oracle):
    _FORMATTING = (
        *("font-weight", "font-style", "font-size", "font-name", "color", "text-position"),
        *("text-underline-style", "background-color", "display"),
    )

    def may_change(self, part):
        return part == "styles.xml"

    def line(self, element):
        if name(element) == "text-input":
            return characters(element.text)
        if name(element) not in ("p", "h"):
            return None
        holders = list(element.iterancestors())
        kind = attributes(holders[0]).get("value-type", "string")
        if kind != "string" or "tracked-changes" in map(name, holders):
            return None
        self._collapsing = [*getattr(self, "_collapsing", ()), True]
        line = self._flat(element, self._style(attributes(element).get("style-name")))
        self._collapsing.pop()
        return line

    def _flat(self, holder, formatting):
        shown = {
            key: value
            for key, value in formatting.items()
            if value not in ("normal", "none") or key == "display"
        }
        line = self._text(holder.text, shown)
        for child in holder:
            kind = name(child) if isinstance(child.tag, str) else None
            if kind == "span":
                line += self._flat(
                    child, formatting | self._style(attributes(child).get("style-name"))
                )
            elif kind in ("a", "meta"):
                line += [(kind, attributes(child)), *self._flat(child, formatting), ("end", kind)]
            elif kind in ("s", "tab", "line-break"):
                spaces = " " * int(attributes(child).get("c", 1))
                line += characters({"s": spaces, "tab": "\t", "line-break": "\n"}[kind], shown)
                self._collapsing[-1] = False
            elif kind:
                line.append(self.outline(child))
                if (
                    child.text
                    or kind == "note"
                    or attributes(child).get("anchor-type") == "as-char"
                ):
                    self._collapsing[-1] = False
            line += self._text(child.tail, shown)
        return line

    def _text(self, text, formatting):
        kept = ""
        for each in re.sub("[\t\r\n]", " ", text or ""):
            if each != " " or not self._collapsing[-1]:
                kept += each
            self._collapsing[-1] = each == " "
        return list(kept) if "display" in formatting else characters(kept, formatting)

    def _style(self, identifier):
        for root in (self.roots[self.part], self.roots["styles.xml"]):
            for style in root.iterfind("*/{*}style"):
                own = attributes(style)
                if identifier and own["name"] == identifier:
                    given = {
                        k: v
                        for each in children(style, "text-properties")
                        for k, v in attributes(each).items()
                    }
                    values = {key: given[key] for key in self._FORMATTING if key in given}
                    return self._style(own.get("parent-style-name")) | values
        return {}
