"""Categories of error, and the spreadsheet in which they are imported and exported."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.folders import resource
from catdesk.formats.tables.header import find_columns, header_key
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.writing import Table, write_table
from catdesk.stored import stored

MAX_CATEGORIES = 500
DEFAULT_TAXONOMY = "Macklovitch 1991"
SHIPPED = {DEFAULT_TAXONOMY: "macklovitch.csv", "MQM": "mqm.csv"}
_COLUMNS = ("id", "code", "name", "group", "explanation", "example", "rules")


class Rule(StrEnum):
    """The kinds of correction that catdesk can recognise."""

    CASE = "case"
    PUNCTUATION = "punctuation"
    INFLECTION = "inflection"
    ARTICLE = "article"
    TERM = "term"


@stored("id code name group explanation example rules")
@dataclass(frozen=True, slots=True)
class Category:
    """A kind of error."""

    id: str
    """What labels refer to. It stays when the code or name changes."""
    code: str
    name: str
    group: str = ""
    explanation: str = ""
    example: str = ""
    rules: tuple[Rule, ...] = ()
    """Corrections of these kinds come with this category proposed."""

    def __str__(self) -> str:
        return f"{self.code} {self.name}".strip()


@dataclass(frozen=True, slots=True)
class Taxonomy:
    """A named list of error categories."""

    name: str
    categories: tuple[Category, ...]

    def get(self, category_id: str | None) -> Category | None:
        return next((each for each in self.categories if each.id == category_id), None)

    def title(self, category_id: str | None) -> str:
        """The category's code and name; empty for none."""
        return str(self.get(category_id) or "")

    def find(self, typed: str) -> Category:
        """The category with this code, name or id."""
        for field in ("code", "name", "id"):
            for category in self.categories if typed.strip() else ():
                if typed.strip().casefold() == getattr(category, field).casefold():
                    return category
        known = "; ".join(map(str, self.categories))
        raise CatdeskError(f"“{typed}” is not a code or name in {self.name}. It has: {known}.")

    def for_rule(self, rule: Rule) -> Category | None:
        return next((each for each in self.categories if rule in each.rules), None)


def new_category_id() -> str:
    # The letter keeps spreadsheets from reading an id such as 12e45678 as a number.
    return f"c{uuid.uuid4().hex[:8]}"


@cache
def shipped_taxonomy(name: str) -> Taxonomy:
    return Taxonomy(name, read_categories(resource("taxonomies", SHIPPED[name])))


def check_categories(categories: Sequence[Category], place: str) -> None:
    if not 0 < len(categories) <= MAX_CATEGORIES:
        raise CatdeskError(f"{place} must have between 1 and {MAX_CATEGORIES} categories.")
    if not all(category.name.strip() for category in categories):
        raise CatdeskError(f"{place} has a category without a name. Give it one.")
    for field in ("name", "code", "id"):
        seen = set()
        for value in filter(None, (getattr(category, field) for category in categories)):
            if value.casefold() in seen:
                raise CatdeskError(
                    f"{place} has two categories with the {field} “{value}”. Change one."
                )
            seen.add(value.casefold())


def read_categories(path: Path, known: Iterable[Category] = ()) -> tuple[Category, ...]:
    """A row keeps the labels of the `known` category with its id or, failing that, its name."""
    optional = [name for name in _COLUMNS if name != "name"]
    aliases = {
        "explanation": ["explanation", "description", "definition"],
        "name": ["name", "category"],
    }
    columns = find_columns(read_sheets(path), ["name"], optional, aliases)
    categories = []
    for row in columns.rows:
        typed = columns.text(row, "rules").lower().replace(",", " ").replace(";", " ").split()
        if unknown := [rule for rule in typed if rule not in tuple(Rule)]:
            raise CatdeskError(
                f"{columns.sheet.place(row)}: “{unknown[0]}” is not a rule. "
                f"The rules are {', '.join(Rule)}."
            )
        id_, code, name, group, explanation, example = (columns.text(row, c) for c in _COLUMNS[:6])
        if not name:
            raise CatdeskError(f"{columns.sheet.place(row)}: give this category a name.")
        categories.append(
            Category(id_, code, name, group, explanation, example, tuple(map(Rule, typed)))
        )
    check_categories(categories, path.name)
    given = {category.id for category in categories}
    known = list(known)
    ids = {category.id for category in known}
    free = {header_key(old.name): old.id for old in known if old.id not in given}
    return tuple(
        new
        if new.id in ids
        else replace(new, id=free.pop(header_key(new.name), new.id or new_category_id()))
        for new in categories
    )


def write_categories(path: Path, categories: Iterable[Category]) -> None:
    rows = [
        (c.id, c.code, c.name, c.group, c.explanation, c.example, " ".join(c.rules))
        for c in categories
    ]
    write_table(path, Table("Taxonomy", _COLUMNS, rows))
