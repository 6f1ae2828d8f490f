"""Making sure that a translation has exactly its source's placeholders, URLs and code."""

import re
from collections import Counter
from collections.abc import Sequence

from catdesk.text.placeholders import is_unnamed, protected_spans
from catdesk.text.segmentation import Span


def most_faithful(source: str, candidates: Sequence[str]) -> str:
    """The first candidate with the fewest faults, without any surplus of protected parts."""
    wanted = _protected(source)
    if not wanted:
        return candidates[0]

    def faults(candidate: str) -> tuple[int, bool]:
        found = _protected(candidate)
        difference = Counter(wanted)
        difference.subtract(found)
        # A program fills in %s and {} in order.
        return sum(map(abs, difference.values())), _unnamed(found) != _unnamed(wanted)

    return _mended(min(candidates, key=faults), wanted)


def missing_spans(source: str, target: str) -> list[Span]:
    """Where the source's protected parts are that the target lacks."""
    present = Counter(_protected(target))
    missing = []
    for start, end in protected_spans(source):
        present[source[start:end]] -= 1
        if present[source[start:end]] < 0:
            missing.append((start, end))
    return missing


def _mended(target: str, wanted: list[str]) -> str:
    left, intact = Counter(wanted), set(protected_spans(target))

    def mend(found: re.Match[str]) -> str:
        left[found[0]] -= 1
        if left[found[0]] < 0:
            return ""
        # Joined to a word, a URL would be another URL.
        return found[0] if found.span() in intact else f" {found[0]} "

    originals = "|".join(map(re.escape, sorted(left, key=len, reverse=True)))
    parts = re.split(f"({originals})", re.sub(originals, mend, target))
    parts[::2] = (re.sub("  +", " ", part) for part in parts[::2])
    return "".join(parts).strip()


def _protected(text: str) -> list[str]:
    return [text[start:end] for start, end in protected_spans(text)]


def _unnamed(parts: list[str]) -> list[str]:
    return [part for part in parts if is_unnamed(part)]
