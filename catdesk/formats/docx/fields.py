"""Word's fields: where they lie among runs, and whether their result is translated."""

from collections.abc import Iterable, Sequence

from catdesk.formats.office.inline import (
    Build,
    Marker,
    Node,
    Placeable,
    TagPair,
    TextRun,
    Wrap,
)

MAX_FIELD_DEPTH = 50

# Word works these out again from data that is not the document's text.
_COMPUTED_FIELDS = {
    *("PAGE", "NUMPAGES", "SECTION", "SECTIONPAGES", "PAGEREF", "NOTEREF", "SEQ", "LISTNUM"),
    *("DATE", "TIME", "CREATEDATE", "SAVEDATE", "PRINTDATE", "EDITTIME", "REVNUM", "NUMWORDS"),
    *("NUMCHARS", "FILENAME", "FILESIZE", "TEMPLATE", "AUTHOR", "LASTSAVEDBY", "USERNAME"),
    *("USERINITIALS", "MERGEFIELD", "MERGEREC", "MERGESEQ", "SYMBOL", "EQ"),
}
# These show nothing themselves, but LibreOffice saves the indexed word as the result.
_UNSEEN_FIELDS = {"XE", "TC", "TA", "RD", "SET", "PRIVATE"}


def field_spans(roles: Iterable[tuple[int, str | None]]) -> dict[int, tuple[int, int]]:
    """From the places of field characters: by each field's start, its result's start and its end.

    A field that runs over several paragraphs, such as a table of contents, is not among them.
    """
    fields: dict[int, tuple[int, int]] = {}
    begun: list[list[int]] = []
    for index, role in roles:
        if role == "begin":
            begun.append([index])
        elif role == "separate" and begun:
            begun[-1].append(index + 1)
        elif role == "end" and begun:
            start, result, *_ = *begun.pop(), index
            fields[start] = (result, index + 1)
    return fields


def field_node(code: str, wrap: Wrap, result: Sequence[Node], whole: Build) -> Node:
    kind = (code.upper().split() or [""])[0]
    name = "link" if kind == "HYPERLINK" else f"field {kind}".strip()
    has_text = any(
        isinstance(node, TagPair)
        or (isinstance(node, TextRun) and any(map(str.isalpha, node.text)))
        for node in result
    )
    if has_text and kind not in _COMPUTED_FIELDS:
        return TagPair(name, wrap, list(result))
    return Marker(whole) if kind in _UNSEEN_FIELDS else Placeable(name, whole)
