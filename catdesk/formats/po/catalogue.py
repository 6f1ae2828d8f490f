"""The syntax of a PO file: its entries, and where their parts stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from catdesk.formats.units import FormatError

_LINE = re.compile(r"[ \t]*([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_STRING = re.compile(_QUOTED)
_STATEMENT = re.compile(
    rf"(?:(msgctxt|msgid_plural|msgid|msgstr)\s*(?:\[\s*(\d{{1,2}})\s*\])?)?"
    rf"(?P<strings>(?:\s*+{_QUOTED})*+)\s*+(?:#.*)?"
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(.)")
_LETTERS = dict(zip('ntrabfv\\"', '\n\t\r\a\b\f\v\\"', strict=True))
# NUL would end the string in a compiled catalogue, where \x04 separates a context.
_ESCAPES = str.maketrans(
    {character: f"\\{letter}" for letter, character in _LETTERS.items()} | {"\0": "", "\x04": ""}
)
_WRAPPED = re.compile(r"[^\n]{1,74}(?:\n|\Z)|[^\n]{0,73} |[^ \n]*[ \n]|[^ \n]+")


@dataclass(frozen=True, slots=True)
class PoComment:
    """A comment line, with its place in the file."""

    start: int
    end: int
    """After its line end."""
    text: str


@dataclass(slots=True)
class PoField:
    """A keyword's quoted strings, with their place in the file."""

    start: int
    end: int
    strings: list[str]

    @property
    def value(self) -> str:
        return "".join(self.strings)


@dataclass(slots=True)
class PoEntry:
    """A message with its comments and translations."""

    line: int
    comments: list[PoComment]
    fields: dict[str, PoField] = field(default_factory=dict)
    """msgctxt, msgid and msgid_plural."""
    targets: list[PoField] = field(default_factory=list)

    def value(self, keyword: str) -> str:
        return self.fields[keyword].value if keyword in self.fields else ""

    def marked(self, mark: str) -> list[PoComment]:
        return [comment for comment in self.comments if comment.text.startswith(mark)]

    @property
    def flags(self) -> list[str]:
        flags = (flag for comment in self.marked("#,") for flag in comment.text[2:].split(","))
        return [flag.strip() for flag in flags if flag.strip()]

    @property
    def is_header(self) -> bool:
        return not self.value("msgid") and "msgctxt" not in self.fields

    @property
    def is_plural(self) -> bool:
        return "msgid_plural" in self.fields


def entries(text: str, encoding: str) -> Iterator[PoEntry]:
    """The live entries. `encoding` is that of the bytes which octal escapes stand for."""
    entry: PoEntry | None = None
    current: PoField | None = None
    comments: list[PoComment] = []
    for number, line in enumerate(_LINE.finditer(text), 1):
        row = line[1].rstrip()
        if not row:
            continue
        if row.startswith(("#~", "domain")):
            comments, current = [], None
            continue
        if row.startswith("#"):
            comments.append(PoComment(*line.span(), row))
            continue
        statement = _STATEMENT.fullmatch(row)
        if statement is None:
            raise _damaged(number)
        if keyword := statement[1]:
            current = PoField(line.start(), 0, [])
            if keyword in ("msgctxt", "msgid") and (entry is None or entry.targets):
                yield from filter(None, [entry])
                entry, comments = PoEntry(number, comments), []
            if entry is None or not _add(entry, keyword, statement[2], current):
                raise _damaged(number)
        if current is None:
            raise _damaged(number)
        strings = _STRING.findall(statement["strings"])
        current.strings += (_unescaped(string[1:-1], encoding) for string in strings)
        current.end = line.start(1) + len(row)
    if entry and not entry.targets:
        raise _damaged(entry.line)
    yield from filter(None, [entry])


def spelled(keyword: str, value: str, line_end: str) -> str:
    """A keyword with its string, broken into lines as gettext's own tools do."""
    rows = [f'"{row.translate(_ESCAPES)}"' for row in _WRAPPED.findall(value)] or ['""']
    if len(rows) == 1 and len(keyword) + len(rows[0]) < 79:
        return f"{keyword} {rows[0]}"
    return line_end.join([f'{keyword} ""', *rows])


def _add(entry: PoEntry, keyword: str, index: str | None, added: PoField) -> bool:
    """Whether the keyword may come at this point of the entry."""
    if keyword != "msgstr":
        fits = keyword not in entry.fields and not entry.targets
        entry.fields[keyword] = added
        return fits
    entry.targets.append(added)
    return "msgid" in entry.fields and int(index or 0) == len(entry.targets) - 1


def _unescaped(string: str, encoding: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[2]:
            return _LETTERS.get(found[2], found[0])
        numbers = found[1].split("\\")[1:]
        values = (int(each[1:], 16) if each[0] == "x" else int(each, 8) for each in numbers)
        return bytes(value % 256 for value in values).decode(encoding, "replace")

    return _ESCAPE.sub(character, string)


def _damaged(line: int) -> FormatError:
    return FormatError(
        f"Line {line} is not valid in a PO file. Look there for a missing quotation mark, msgid "
        "or msgstr, or ask for a new copy."
    )
