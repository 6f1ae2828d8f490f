"""Drop caps. Word keeps the large first letter in a framed paragraph of its own."""

import unicodedata
from collections.abc import Iterator
from itertools import islice, takewhile

from catdesk.formats.office.inline import Marker, Node, RunFormat, TextRun, Wrapper
from catdesk.formats.xml import Element, namespace
from catdesk.text.tagged import Text


def drop_caps(root: Element) -> Iterator[tuple[Element, Element]]:
    """Each drop cap's paragraph, with the paragraph that it begins."""
    w = namespace(root)
    caps = [
        cap
        for frame in root.iter(w + "framePr")
        if frame.get(w + "dropCap") in ("drop", "margin")
        for cap in islice(frame.iterancestors(), 1, 2)
        if cap.tag == w + "p"
    ]
    framed = set(caps)
    for cap in caps:
        after = next(cap.itersiblings(w + "p", w + "tbl", w + "sdt"), None)
        if after is not None and after.tag == w + "p" and after not in framed:
            yield cap, after


def with_drop_cap(letters: str, nodes: list[Node]) -> list[Node]:
    """The paragraph's nodes, with the letters as part of its first run."""
    unseen = len(list(takewhile(lambda node: isinstance(node, Marker | Wrapper), nodes)))
    look = next((node.look for node in nodes if isinstance(node, TextRun)), RunFormat())
    return [*nodes[:unseen], TextRun(letters, look), *nodes[unseen:]]


def split_drop_cap(target: Text, source_cap: str) -> tuple[str, Text]:
    """The large letters, and the rest.

    They are as many as the source's, within the first word, with their accents and any quotation
    mark before them.
    """
    plain = target.plain
    end = next((index + 1 for index, each in enumerate(plain) if each.isalnum()), len(plain))
    for _ in range(sum(map(str.isalnum, source_cap)) - 1):
        end += plain[end : end + 1].isalnum()
    while end < len(plain) and unicodedata.category(plain[end]).startswith("M"):
        end += 1
    _, cut = target.span_of_plain(0, end)
    tags = target[:cut].tags
    return plain[:end], Text.of(*tags, target[cut:])
