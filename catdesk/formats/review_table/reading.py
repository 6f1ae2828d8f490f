"""Reading a reviewer's table after a word processor has edited and saved it."""

import re
from collections.abc import Iterator

from catdesk.formats.docx.paragraph import CHARACTERS
from catdesk.formats.fingerprint import FINGERPRINT
from catdesk.formats.office.package import Package
from catdesk.formats.review_table.rows import PROJECT_LABEL, ReviewedFile, ReviewRow, from_cell
from catdesk.formats.units import FormatError
from catdesk.formats.xml import Element, local, namespace

_ID = re.compile(rf"([0-9]{{1,18}})(?:\s+({FINGERPRINT}))?")
_COLUMNS = 3


def read_review_table(data: bytes) -> ReviewedFile:
    package = Package(data)
    main = package.main_part("document", "a Word document")
    root = package.root(main)
    w = namespace(root)
    comments = {
        comment.get(w + "id"): _text(w, comment).strip()
        for part in package.related(main, "comments")
        for comment in package.root(part).iterchildren(w + "comment")
    }
    project_id, has_heading = None, False
    rows: dict[int, ReviewRow] = {}
    for line in root.iter(w + "tr"):
        cells = [cell for cell in line.iter(w + "tc") if next(cell.iterancestors(w + "tr")) is line]
        if not cells or line.find(f"{w}trPr/{w}del") is not None:
            continue
        # An id is read without the reviewer's changes, so a stray key cannot move a translation.
        first = _text(w, cells[0], without=("ins", "moveTo")).strip()
        has_heading = has_heading or first.partition(" ")[0] == "ID"
        if PROJECT_LABEL in first:
            project_id = first.partition(PROJECT_LABEL)[2]
        elif has_heading and (found := _ID.fullmatch(first)):
            row = _row(w, found, cells, comments)
            if rows.setdefault(row.id, row) != row:
                raise FormatError(
                    f"Segment {row.id} is in the table twice. Delete one row, then import it again."
                )
        elif rows and len(cells) == _COLUMNS and re.search("[0-9]", first):
            raise FormatError(
                f"The ID after segment {next(reversed(rows))} has been changed to "
                f"“{first[:40]}”. Put the number back, then import the table again."
            )
    if not rows:
        raise FormatError(
            "It holds no table of segments. Choose a reviewer's table that catdesk exported."
        )
    return ReviewedFile(project_id, list(rows.values()))


def _row(
    w: str, found: re.Match[str], cells: list[Element], comments: dict[str | None, str]
) -> ReviewRow:
    """Columns that the reviewer has added on the right count as comments."""
    if len(cells) < _COLUMNS:
        raise FormatError(
            f"Cells of segment {found[1]} have been merged or deleted. "
            "Restore its three cells, then import the table again."
        )
    source, target, *added = (_text(w, cell) for cell in cells[1:])
    anchors = (anchor for cell in cells for anchor in cell.iter(w + "commentReference"))
    remarks = [*(comments.get(anchor.get(w + "id")) for anchor in anchors), *map(str.strip, added)]
    comment = "\n".join(filter(None, remarks))
    return ReviewRow(int(found[1]), from_cell(source), from_cell(target), found[2], comment)


def _text(w: str, holder: Element, without: tuple[str, ...] = ("del", "moveFrom")) -> str:
    """As it reads once the tracked changes of those kinds are taken out."""
    text = ""
    paragraphs = list(_within(w, holder, "p", without))
    for paragraph in paragraphs:
        for run in _within(w, paragraph, "r", without):
            for child in run.iterchildren("*"):
                kind = local(child.tag)
                text += (child.text or "") if kind in ("t", "delText") else CHARACTERS.get(kind, "")
        # A paragraph's end can be a tracked change of its own.
        ends = (paragraph.find(f"{w}pPr/{w}rPr/{w}{kind}") for kind in without)
        if paragraph is not paragraphs[-1] and all(end is None for end in ends):
            text += "\n"
    return text


def _within(w: str, holder: Element, name: str, without: tuple[str, ...]) -> Iterator[Element]:
    for child in holder.iterchildren(w + "*"):
        if child.tag == w + name:
            yield child
        elif local(child.tag) not in without:
            yield from _within(w, child, name, without)
