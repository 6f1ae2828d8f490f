"""The check that part numbers and other codes of letters and digits are unchanged."""

import re
from collections.abc import Iterator

from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.checks.quantities import Quantity

_CODE = re.compile(
    r"(?<![A-Za-zÀ-ɏ\d])(?=[\w/‐‑–-]{0,40}\d)[A-Z\d][A-Za-z\d]{0,30}+"
    r"(?:[-‐‑–_/][A-Z\d]{1,30}+(?![a-z])){0,8}"
)
_WORDLIKE = re.compile(r"[a-z]{3}|^[^A-Z]*$|^[A-Z]{4,}\d$")
# A Canadian standard's edition in French has a number of its own: CSA Z94.3-07 and Z94.3-F07.
_STANDARD = re.compile(r"\b(?:CSA|CAN|CGSB|ULC)(?![A-Za-z])\S*(?: \S+){0,3}$")
_SEPARATORS = re.compile(r"[\s‐‑–_/.-]")


def changed_codes(checked: CheckedSegment) -> Iterator[Fault]:
    """Other digits are for the check of numbers to find."""
    source, target = checked.source_prose, checked.target_prose
    lost = _only_in(source, checked.source_quantities, target)
    added = _only_in(target, checked.target_quantities, source) if lost else []
    for was in (each for each in lost if not _STANDARD.search(source, 0, each.end())):
        digits = _digits(was[0])
        if now := next((each for each in added if _digits(each[0]) == digits), None):
            message = f"The source has the code {was[0]}, but the target has {now[0]}."
            yield Fault(message, f"{was[0]} {now[0]}", now.span())
        elif len(digits) > 2 and re.match("[A-Z]{2}", was[0]) and digits in _digits(target):
            yield Fault(f"The code {was[0]} is missing.", was[0])


def _only_in(prose: str, numbers: list[Quantity], other: str) -> list[re.Match[str]]:
    measured = {each.whole for each in numbers if each.units or each.powers}
    starts = {start for start, _ in measured}
    return [
        code
        for code in _CODE.finditer(prose)
        if not _WORDLIKE.search(code[0]) and code.start() not in starts and not _has(other, code[0])
    ]


def _has(prose: str, code: str) -> bool:
    """In any case, and with or without spaces and hyphens."""
    spelling = f"{_SEPARATORS.pattern}?".join(_SEPARATORS.sub("", code))
    return re.search(rf"(?<![A-Z\d])(?i:{spelling})(?![A-Z\d])", prose) is not None


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
