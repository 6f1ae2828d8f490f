"""Checks of what must come through translation unchanged."""

import re
from collections import Counter
from collections.abc import Iterator

from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.text.icu import is_icu
from catdesk.text.languages import base_language
from catdesk.text.placeholders import is_unnamed, protected_spans
from catdesk.text.segmentation import Span
from catdesk.text.tags import tag_faults

_POSITION = re.compile(r"^%\d+\$")
_ROLE = re.compile(r":(?:guilabel|menuselection|term|abbr|dfn):$")  # Sphinx's, around prose
_LANGUAGE_FOLDER = re.compile(r"(?<=\w/)[a-z]{2}(?=/)")
_LINK_TARGET = re.compile(r"<([^<>]+)>`+$")


def tags(checked: CheckedSegment) -> Iterator[Fault]:
    faults = tag_faults(checked.source, checked.target)
    if missing := " ".join(map(str, faults.missing)):
        yield Fault(f"Tags are missing: {missing}", missing)
    if extra := " ".join(map(str, faults.extra)):
        yield Fault(f"There are too many tags: {extra}", f"extra {extra}")
    if faults.crossed:
        yield Fault("A tag is closed before it opens, or two pairs of tags overlap.", "crossed")


def placeholders(checked: CheckedSegment) -> Iterator[Fault]:
    source, target = checked.source.plain, checked.target.plain
    if (source, target) == (checked.source_prose, checked.target_prose):
        return
    in_source, in_target = (list(_placeholders(t, is_icu(source))) for t in (source, target))
    wanted, counts = (Counter(name for name, _ in each) for each in (in_source, in_target))
    language = base_language(checked.settings.languages.target)
    for name in wanted - counts:
        # Only an unnamed printf argument is needed as many times as in the source.
        if not _is_there(name, target, language) or (name in counts and is_unnamed(name)):
            yield Fault(f"“{name}” is missing.", name)
    for name in counts - wanted:
        if name[0] in "%{$" and (name not in wanted or is_unnamed(name)):
            yield Fault(f"“{name}” is not in the source.", f"extra {name}", dict(in_target)[name])
    before = [name for name, span in in_source if is_unnamed(source[slice(*span)])]
    after = [name for name, span in in_target if is_unnamed(target[slice(*span)])]
    if before != after and sorted(before) == sorted(after):
        yield Fault("The placeholders are in another order. Number them, as in %2$s.", "order")


def _is_there(name: str, target: str, language: str) -> bool:
    """An address may lead to the page in the target language."""
    return name.strip("`") in target or _LANGUAGE_FOLDER.sub(language, name).strip("`") in target


def _placeholders(plain: str, in_message: bool) -> Iterator[tuple[str, Span]]:
    for start, end in protected_spans(plain):
        name = _POSITION.sub("%", plain[start:end])
        # Entities may be written as characters, and ICU messages have a check of their own.
        if name[0] == "&" or (name[0] == "{" and in_message):
            continue
        # In reStructuredText's `words <address>`, the words are translated.
        if link := _LINK_TARGET.search(name):
            name = link[1]
        elif _ROLE.search(plain, max(0, start - 12), start):
            continue
        yield name, (start, end)


def _unnamed(plain: str) -> list[str]:
    names = (plain[start:end] for start, end in protected_spans(plain))
    return [name for name in names if is_unnamed(name)]
