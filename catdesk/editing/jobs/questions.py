"""The notes that are questions, as one sheet for the client."""

from dataclasses import astuple, dataclass
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.tables.writing import Table, write_table
from catdesk.project.project import Project
from catdesk.text.tagged import Text

_HEADER = ("Document", "Segment", "Place", "Source", "Translation", "Question", "Answer")


@dataclass(frozen=True, slots=True)
class ClientQuestion:
    """A question, with what the client needs to find the text that it is about."""

    document: str
    segment: int
    """Its number in the window."""
    place: str
    source: str
    target: str
    question: str


def questions_in(project: Project) -> list[ClientQuestion]:
    found = []
    paragraphs: dict[int, dict[int, int]] = {}
    for row, segment in enumerate(project.segments, 1):
        own = paragraphs.setdefault(segment.document, {})
        number = own.setdefault(segment.paragraph.id, len(own) + 1)
        if segment.question and segment.note:
            context = segment.paragraph.context
            found.append(
                ClientQuestion(
                    project.documents[segment.document].name,
                    row,
                    f"Paragraph {number}" + f" ({context})" * bool(context),
                    segment.source.plain,
                    segment.target.plain,
                    Text(segment.note).plain,
                )
            )
    return found


def require_questions(project: Project) -> list[ClientQuestion]:
    if found := questions_in(project):
        return found
    raise CatdeskError(f"{project.path.name} has no questions. Mark a segment's note as one first.")


def write_questions(path: Path, questions: list[ClientQuestion]) -> None:
    write_table(path, Table("Questions", _HEADER, ([*astuple(each), ""] for each in questions)))
