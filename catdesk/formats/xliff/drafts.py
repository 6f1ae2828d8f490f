"""Finding a segment's draft: a translation of its very source, which suggestions may follow.

A fuzzy match is none, since it translates another sentence and may say the opposite.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice

from catdesk.formats.units import Unit
from catdesk.formats.xliff.segments import SegmentPair
from catdesk.formats.xliff.tree import Node
from catdesk.text.languages import base_language

_MOST = 50
"""Offers that are looked at for one segment."""
_MACHINE = re.compile(r"machine|(?<![a-z])n?mt(?![a-z])", re.IGNORECASE)
_FUZZY = re.compile(r"fuzzy|id-match|tm-suggestion", re.IGNORECASE)
_FULL = re.compile(r"|1(\.0+)?|1\d\d(\.0+)?%?")
"""A match quality that claims the same source. Phrase writes shares, and others percentages."""


def with_draft(segment: SegmentPair, offers: Iterable[Node], language: str = "") -> SegmentPair:
    """The file's own target comes before the `offers`: alt-trans, match or insertedmatch."""
    unit = segment.unit
    origin = unit.tool.origin if unit.tool else ""
    is_exact = (unit.percent or 100) >= 100 and not _FUZZY.search(origin)
    own = unit.target.spaced if is_exact or _MACHINE.search(origin) else ""
    drafts = chain([own], (_offered(unit, offer, language) for offer in islice(offers, _MOST)))
    draft = next((text for text in drafts if text.strip() and text != unit.source.spaced), "")
    return replace(segment, unit=replace(unit, draft=draft)) if draft else segment


def offers_by_mark(unit: Node, marks: Sequence[str]) -> dict[str, list[Node]]:
    """A trans-unit's offers. One that names no mark is for the whole unit."""
    found = defaultdict(list)
    for offer in (*unit.children("alt-trans"), *unit.descendants("insertedmatch")):
        found[offer.get("mid") or (marks[0] if len(marks) == 1 else "")].append(offer)
    return found


def _offered(unit: Unit, offer: Node, language: str) -> str:
    source, target = (next(offer.descendants(name), None) for name in ("source", "target"))
    if target is None or offer.get("alttranstype", "proposal") not in ("proposal", "accepted"):
        return ""
    stated = target.get("xml:lang") or offer.get("xml:lang")
    if stated and language and base_language(stated) != base_language(language):
        return ""
    if source is not None and source.content:
        fits = _words(source).split() == unit.source.spaced.split()
    else:
        is_machine = _MACHINE.search(offer.get("origin"))
        fits = bool(is_machine or _FULL.fullmatch(offer.get("match-quality")))
    return _words(target) if fits else ""


def _words(node: Node) -> str:
    return SegmentPair.read("", node, None, {}).unit.source.spaced
