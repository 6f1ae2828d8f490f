"""What a formula looks for in cells, and patterns that find the same cells when translated."""

import fnmatch
import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from catdesk.formats.xlsx.formulas import STRING, FunctionCall, StringLiteral

# By function, the first argument that is a criterion. Every second one after it is one too.
_CRITERIA = {
    **dict.fromkeys(("SUMIF", "COUNTIF", "AVERAGEIF", "COUNTIFS"), 1),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MAXIFS", "MINIFS"), 2),
}
LOOKUPS = {"VLOOKUP": 3, "HLOOKUP": 3, "MATCH": 2}
"""Each with the argument that says whether the match must be exact."""
_TESTS = ("ISNUMBER", "ISERROR", "ISERR")
_PART = re.compile(r"~[~*?]|.", re.S)
_LONGEST = 100


def takes_operator(string: StringLiteral) -> bool:
    first = _CRITERIA.get(string.function)
    return first is not None and string.argument >= first and (string.argument - first) % 2 == 0


def is_criterion(string: StringLiteral) -> bool:
    """Whether * and ? are wildcards in it."""
    return takes_operator(string) or (string.function in LOOKUPS and string.argument == 0)


def is_search(call: FunctionCall, formula: str) -> bool:
    """Whether it only asks if cells contain a string, as ISNUMBER(SEARCH("late", A1)) does."""
    tested = call.name in ("SEARCH", "FIND") and call.parent and call.parent.name in _TESTS
    return bool(tested and re.fullmatch(STRING, call.argument(formula, 0)))


def searched_by(string: StringLiteral, formula: str) -> str:
    """The argument that has the cells which a criterion or a search is tried on."""
    index = string.argument - 1 if takes_operator(string) else 1
    return string.call.argument(formula, index) if string.call else ""


def has_wildcard(pattern: str) -> bool:
    return not {"*", "?"}.isdisjoint(_PART.findall(pattern))


def literally(text: str) -> str:
    return re.sub("[~*?]", r"~\g<0>", text)


def meant(pattern: str) -> str:
    return re.sub("~([~*?])", r"\1", pattern)


def matching(pattern: str, texts: Mapping[str, str], cased: bool = False) -> set[str]:
    """The keys whose values fit the pattern."""
    parts = (
        part if part in ("*", "?") else f"[{part[-1]}]" if part[-1] in "*?[" else part[-1]
        for part in _PART.findall(pattern)
    )
    compiled = re.compile(fnmatch.translate("".join(parts)), 0 if cased else re.I)
    return {key for key, text in texts.items() if compiled.match(text)}


def shared_patterns(texts: list[str]) -> Iterator[str]:
    """Patterns that all the texts fit: by their start, by their end, then by something within."""
    folded = [text.lower() for text in texts]
    if start := _shared_start(folded):
        yield literally(texts[0][:start]) + "*"
    if end := _shared_start([text[::-1] for text in folded]):
        yield "*" + literally(texts[0][-end:])
    yield from (f"*{literally(part)}*" for part in shared_stretches(texts))


def shared_stretches(texts: list[str]) -> list[str]:
    """Stretches that all the texts contain, longest first."""
    shortest, folded = min(texts, key=len, default=""), [text.lower() for text in texts]
    found, end = [], 0
    for start in range(len(shortest)):
        end, before = max(end, start), end
        while end < min(len(shortest), start + _LONGEST) and all(
            shortest[start : end + 1].lower() in text for text in folded
        ):
            end += 1
        if end > max(before, start):
            found += [shortest[start:end].strip(), shortest[start:end]]
    return sorted(filter(None, found), key=lambda part: -len(part.strip()))


def _shared_start(texts: list[str]) -> int:
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return min(_LONGEST, len(list(same)))
