"""What part each of an XLIFF file's units plays in the document that it was made from."""

from pathlib import PurePosixPath

from catdesk.formats.units import UnitKind
from catdesk.formats.xliff.tree import Node

# XLIFF 1.2's restypes, Trados's context types, and HTML and OpenDocument elements as Okapi and
# the format style module name them.
_TYPES = {
    name: kind
    for kind, names in {
        UnitKind.HEADING: "heading x-tm-heading x-text:h h1 h2 h3 h4 h5 h6",
        UnitKind.CELL: "cell x-tm-table-cell x-tm-table-heading td th",
        UnitKind.LIST_ITEM: "listitem x-tm-listitem li",
        UnitKind.FOOTNOTE: "sdl:footnote sdl:endnote",
        UnitKind.CODE: "sdl:script pre",
        UnitKind.STRING: "button checkbox dialog menu menuitem radio stringtable",
    }.items()
    for name in names.split()
}
_SOFTWARE_DATATYPES = (
    *("c", "cpp", "csharp", "cstring", "java", "javalistresourcebundle", "javascript", "po"),
    *("javapropertyresourcebundle", "resx", "winres", "x-android", "x-json", "x-po"),
)
_SOFTWARE_SUFFIXES = (
    *(".arb", ".json", ".po", ".pot", ".properties", ".rc", ".resw", ".resx", ".storyboard"),
    *(".strings", ".stringsdict", ".template", ".ts", ".xcstrings", ".xib", ".yaml", ".yml"),
)


def unit_kinds(root: Node) -> dict[Node, UnitKind]:
    """By trans-unit or unit. The innermost element that says anything counts."""
    kinds: dict[Node, UnitKind] = {}

    def visit(node: Node, kind: UnitKind, contexts: dict[str, str]) -> None:
        types = [node.get("restype"), node.get("fs:fs")]
        for part in node.content:
            if isinstance(part, Node) and part.local == "cxts":
                types += (contexts.get(each.get("id"), "") for each in part.descendants("cxt"))
        known = (_TYPES.get(name) or _TYPES.get(name.removeprefix("x-")) for name in types)
        kinds[node] = kind = next(filter(None, known), kind)
        for child in node.children("body", "group", "bin-unit", "trans-unit", "unit"):
            visit(child, kind, contexts)

    for file in root.children("file"):
        defined = (d for header in file.children("header") for d in header.descendants("cxt-def"))
        contexts = {each.get("id"): each.get("type") for each in defined}
        visit(file, UnitKind.STRING if _is_software(file) else UnitKind.TEXT, contexts)
    return kinds


def _is_software(file: Node) -> bool:
    original = PurePosixPath(file.get("original").lower().replace("\\", "/"))
    by_name = original.suffix in _SOFTWARE_SUFFIXES or original.name == "strings.xml"
    return by_name or file.get("datatype").lower() in _SOFTWARE_DATATYPES
