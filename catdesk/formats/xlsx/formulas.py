"""The syntax of a formula as a workbook stores it: its strings, calls and references."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

STRING = r'"(?:[^"]|"")*+"'
BRACKETS = r"\[(?:\[(?:'.|[^\[\]'])*+\]|'.|[^\[\]'])*+\]"
SHEET = r"(?:'(?:[^']|'')++'|(?<![\w.#\]])[\w.]++(?::[\w.]++)?)!"
_TOKEN = re.compile(
    rf"(?P<string>{STRING})|{BRACKETS}|{SHEET}|(?P<call>[\w.]*+\()|[\w.]++|(?P<mark>[,){{}}])", re.S
)
# A sheet that follows brackets, as in [1]Prices!A1, is another workbook's.
_SHEET = re.compile(rf"{STRING}|{BRACKETS}[\w.:]*+|(?P<sheet>{SHEET})", re.S)
_LIKE_A_CELL = re.compile(r"[A-Z]{1,3}\d+|R\d*(?:C\d*)?|C\d*|TRUE|FALSE", re.I)


@dataclass(slots=True)
class FunctionCall:
    """A call, or a pair of parentheses if it has no name."""

    name: str
    start: int
    parent: "FunctionCall | None"
    edges: list[int]
    """Of its opening parenthesis, its commas and its closing parenthesis."""

    @property
    def end(self) -> int:
        return self.edges[-1] + 1

    def argument(self, formula: str, index: int) -> str:
        if index + 1 >= len(self.edges):
            return ""
        return formula[self.edges[index] + 1 : self.edges[index + 1]].strip()


@dataclass(frozen=True, slots=True)
class StringLiteral:
    """A string in a formula, with the argument of the call that it stands in."""

    start: int
    end: int
    value: str
    call: FunctionCall | None
    argument: int

    @property
    def function(self) -> str:
        return self.call.name if self.call else ""


@dataclass(slots=True)
class ParsedFormula:
    """The calls and strings of a formula."""

    calls: list[FunctionCall] = field(default_factory=list)
    strings: list[StringLiteral] = field(default_factory=list)


def parse_formula(formula: str) -> ParsedFormula:
    parsed, in_array = ParsedFormula(), False
    call: FunctionCall | None = None
    for token in _TOKEN.finditer(formula):
        if token["string"]:
            value, argument = token[0][1:-1].replace('""', '"'), len(call.edges) - 1 if call else 0
            parsed.strings.append(StringLiteral(*token.span(), value, call, argument))
        elif token["call"]:
            # Newer functions are stored with a prefix, as _xlfn.XLOOKUP.
            name = token[0][:-1].rpartition("_xlfn.")[2].upper()
            call = FunctionCall(name, token.start(), call, [token.end() - 1])
        elif token["mark"] in ("{", "}"):
            in_array = token[0] == "{"
        elif token["mark"] and call and not in_array:
            call.edges.append(token.start())
            if token[0] == ")":
                parsed.calls.append(call)
                call = call.parent
    return parsed


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def sheets_named(prefix: str) -> list[str]:
    """One name, or the first and last of a run of sheets, from a prefix such as 'My sheet'!."""
    name = prefix[:-1]
    return (name[1:-1].replace("''", "'") if name.startswith("'") else name).split(":")


def sheet_prefixes(formula: str) -> Iterator[str]:
    return (found["sheet"] for found in _SHEET.finditer(formula) if found["sheet"])


def with_sheet_names(formula: str, renamed: Mapping[str, str]) -> str:
    """`renamed` has the new names, by the old ones in lower case."""

    def prefix(found: re.Match[str]) -> str:
        old = sheets_named(found["sheet"]) if found["sheet"] else []
        new = [renamed.get(name.casefold(), name) for name in old]
        if new == old:
            return found[0]
        names = ":".join(new).replace("'", "''")
        is_plain = all(name.isidentifier() and not _LIKE_A_CELL.fullmatch(name) for name in new)
        return f"{names}!" if is_plain else f"'{names}'!"

    return _SHEET.sub(prefix, formula) if "!" in formula else formula
