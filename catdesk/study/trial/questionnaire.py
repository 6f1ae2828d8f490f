"""A trial's questions as rows of a table, which is how the evaluator edits them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.formats.tables.header import find_columns, header_key
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.writing import write_csv
from catdesk.study.data import Occasion, Question

_HEADER = ("when", "question", "choices", "scale")
_YES = ("yes", "y", "x", "true", "1")


def make_question(occasion: Occasion, wording: str, choices: str, scale: bool) -> Question:
    """`choices` are separated by semicolons; without any, the answer is free text."""
    offered = tuple(dict.fromkeys(filter(None, map(str.strip, choices.split(";")))))
    if not wording.strip():
        raise CatdeskError("The question is empty. Write it, or remove it.")
    if len(offered) == 1:
        raise CatdeskError(
            "A question needs at least two choices, with a semicolon between them, or none."
        )
    return Question("", wording.strip(), occasion, offered, scale and bool(offered))


def in_order(questions: Iterable[Question]) -> tuple[Question, ...]:
    """As they will be asked, each with a key of its own."""
    ordered = sorted(questions, key=lambda question: list(Occasion).index(question.occasion))
    return tuple(replace(each, key=f"q{number}") for number, each in enumerate(ordered, 1))


def choices_of(question: Question) -> str:
    return "; ".join(question.choices)


def write_questions(path: Path, questions: Iterable[Question]) -> None:
    rows = ((q.occasion, q.wording, choices_of(q), "yes" if q.scale else "no") for q in questions)
    write_csv(path, _HEADER, rows)


def read_questions(path: Path) -> tuple[Question, ...]:
    table = find_columns(read_sheets(path), _HEADER[:2], _HEADER[2:])
    occasions = {header_key(occasion): occasion for occasion in Occasion}
    questions = []
    for row in table.rows:
        when, wording, choices, scale = (table.text(row, name) for name in _HEADER)
        with about(table.sheet.place(row)):
            if header_key(when) not in occasions:
                raise CatdeskError(f"“when” must be one of: {', '.join(Occasion)}.")
            occasion = occasions[header_key(when)]
            questions.append(make_question(occasion, wording, choices, scale.lower() in _YES))
    return in_order(questions)
