"""Making sure that a translation has its source's placeholders, URLs, code and formulas."""

import re
from collections import Counter
from collections.abc import Sequence

from catdesk.predict.tokens.source import Source
from catdesk.text.placeholders import is_unnamed, protected_spans


def most_faithful(source: Source, candidates: Sequence[str]) -> str:
    """The first candidate with the fewest faults, without any surplus of protected parts."""
    fewest = min(len(missing_parts(source, each)) for each in candidates)
    candidates = [each for each in candidates if len(missing_parts(source, each)) == fewest]
    wanted = _protected(source.text)
    if not wanted:
        return candidates[0]

    def faults(candidate: str) -> tuple[int, bool]:
        found = _protected(candidate)
        difference = Counter(wanted)
        difference.subtract(found)
        # A program fills in %s and {} in order.
        return sum(map(abs, difference.values())), _unnamed(found) != _unnamed(wanted)

    return _mended(min(candidates, key=faults), wanted)


def missing_parts(source: Source, target: str) -> list[tuple[int, str]]:
    """What the model read by a stand-in and did not write, each with its place in the source."""
    present, text = Counter(_protected(target)), source.text
    missing = []
    for start, end in protected_spans(text):
        present[text[start:end]] -= 1
        if present[text[start:end]] < 0:
            missing.append((start, text[start:end]))
    for original, written in source.stand_ins.copied.items():
        # A name with an accent may have been inflected or translated.
        if original not in present and not original.isalpha() and written not in target:
            missing.append((text.find(original), written))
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
