"""Finding the translations that OmegaT has saved again in the documents.

OmegaT keeps them by source text alone, cuts sentences by other rules, and has tags of its own. So
texts are compared by their letters, a paragraph is cut where OmegaT cut it, and tags are paired by
where they stand among the letters.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from catdesk.formats.tmx.reader import TmxReader
from catdesk.formats.tmx.unit import Context, TranslationUnit
from catdesk.formats.units import Unit
from catdesk.project.documents import Incoming
from catdesk.text.languages import LanguagePair
from catdesk.text.segmentation import SegmentSpan, Span, joined, trimmed
from catdesk.text.tagged import Tag, TagKind, Text

_POSSIBLE_END = re.compile(r"[.!?…:;][\"'”’»)\]]*(?=\s)|[。！？．][」』）]*|(?=[\n\t])")
_SHORTCUT = re.compile(r"</?[a-zA-Z]+[0-9]+/?>")
_MOST_PIECES = 40
"""How many possible sentence ends one of OmegaT's segments may span."""


class OmegatWork:
    """The translations of an OmegaT project. Of two for one source, the one read first counts."""

    def __init__(self, languages: LanguagePair, *, by_sentence: bool) -> None:
        self._languages = languages
        self._by_sentence = by_sentence
        self._units: dict[str, list[TranslationUnit]] = {}

    def read(self, tmx: Path) -> None:
        for unit in TmxReader(tmx, self._languages, salvage=True):
            self._units.setdefault(_letters(unit.source.plain), []).append(unit)

    def applied(self, incoming: Incoming) -> Incoming:
        """The document cut as OmegaT cut it, with the targets that it had there."""
        cut = [(unit, self._cut(unit, spans)) for unit, spans in incoming.units]
        keys = ["", *(_key(unit.source, span) for unit, spans in cut for span in spans), ""]
        neighbours = iter(zip(keys, keys[1:], keys[2:], strict=False))
        units = []
        targets: dict[tuple[str, Span], Text] = {}
        for (unit, spans), (_, own) in zip(cut, incoming.units, strict=True):
            pieces = [SegmentSpan.cut(unit.source, span) for span in spans]
            found = [(piece, self._target(piece.source, *next(neighbours))) for piece in pieces]
            if unit.whole and unit.target:
                # A bilingual file's own target cannot be cut: it gives way whole, or stays.
                whole = SegmentSpan.cut(unit.source, own[0])
                both = Text()
                if all(target for _, target in found):
                    both = joined(unit.source, whole.span, found, self._languages.target)
                spans, found = own, [(whole, both and whole.from_paragraph(both))]
            units.append((unit, own if unit.locked else spans))
            if not unit.locked:
                targets |= {(unit.address, piece.span): text for piece, text in found if text}
        return replace(incoming, units=units, omegat_targets=targets)

    def _cut(self, unit: Unit, spans: list[Span]) -> list[Span]:
        text, whole = unit.source, (spans[0][0], spans[-1][1])
        if not self._by_sentence:
            return [trimmed(text, (0, len(text)))] if len(spans) > 1 else spans
        tags = dict(text.placed_tags())
        places = [at for at in range(len(text)) if at not in tags]
        solid = [at for at in places if not text.coded[at].isspace()]
        letters = "".join(text.coded[at] for at in solid)
        if not letters:
            return spans
        # Cuts are counted in letters. Only a known text may end at a mere tag.
        own = {0, len(letters), *(bisect_left(solid, end) for _, end in spans)}
        ends = (found.end() for found in _POSSIBLE_END.finditer(text.plain))
        firm = own | {bisect_left(solid, places[end - 1] + 1) for end in ends if end}
        singles = (at for at, tag in tags.items() if tag.kind is TagKind.SINGLE)
        known = self._cover(
            letters, sorted(firm | {bisect_left(solid, at) for at in singles}), firm
        )
        inside = {at for start, end in known for at in range(start + 1, end)}
        cuts = (own - inside) | {edge for span in known for edge in span}
        if cuts == own:
            return spans
        edges = [whole[0] if unit.whole else 0]
        for cut in sorted(cuts)[1:-1]:
            edges.append(solid[cut - 1] + 1)
            while edges[-1] in tags and tags[edges[-1]].kind is not TagKind.OPEN:
                edges[-1] += 1
        edges.append(whole[1] if unit.whole else len(text))
        return [trimmed(text, span) for span in pairwise(edges)]

    def _cover(self, letters: str, cuts: list[int], firm: set[int]) -> list[Span]:
        """The spans with a translation that cover the most letters, in the fewest pieces."""
        best: dict[int, tuple[int, int, int, bool]] = {0: (0, 0, 0, False)}
        last_firm = 0
        for index, end in enumerate(cuts[1:], 1):
            ways = [(*best[last_firm][:2], last_firm, False)] if end in firm else []
            for start in (0, *cuts[max(1, index - _MOST_PIECES) : index]):
                if start in best and (start or index <= _MOST_PIECES or end == cuts[-1]):
                    covered, pieces = best[start][:2]
                    if letters[start:end] in self._units:
                        ways.append((covered + end - start, pieces - 1, start, True))
            if ways:
                best[end] = max(ways)
            last_firm = end if end in firm else last_firm
        known, end = [], cuts[-1]
        while end:
            *_, start, is_known = best[end]
            known += [(start, end)] if is_known else []
            end = start
        return known

    def _target(self, source: Text, previous: str, key: str, following: str) -> Text:
        """An alternative translation holds only between the neighbours that it was made for."""
        units = self._units.get(key, [])
        defaults = [unit for unit in units if unit.context == Context()]
        alternatives = [
            unit
            for unit in units
            if unit.context != Context()
            and _letters(_SHORTCUT.sub("", unit.context.previous or "")) == previous
            and _letters(_SHORTCUT.sub("", unit.context.next or "")) == following
        ]
        unit = next(iter(alternatives or defaults), None)
        return _retagged(unit, source) if unit else Text()


def _letters(text: str) -> str:
    return "".join(text.split())


def _key(paragraph: Text, span: Span) -> str:
    return _letters(paragraph[span[0] : span[1]].plain)


def _tags_by_place(text: Text) -> dict[int, list[Tag]]:
    """By the number of letters before them."""
    places: defaultdict[int, list[Tag]] = defaultdict(list)
    count = 0
    for part in text.parts():
        if isinstance(part, Tag):
            places[count].append(part)
        else:
            count += len(_letters(part))
    return places


def _retagged(unit: TranslationUnit, source: Text) -> Text:
    """The unit's target with the tags of `source`, as far as OmegaT had any in their places."""
    theirs, ours = _tags_by_place(unit.source), _tags_by_place(source)
    ends = (0, len(_letters(source.plain)))
    first, last = (() if end in theirs else ours.get(end, ()) for end in ends)
    standing: dict[Tag, list[Tag]] = {}
    for place, tags in theirs.items():
        own = ours.get(place, [])
        standing |= {tag: own[index : index + 1] for index, tag in enumerate(tags)}
        standing[tags[-1]] = own[len(tags) - 1 :]
    parts: list[str | Tag] = [*first]
    for part in unit.target.parts():
        parts += standing.pop(part, []) if isinstance(part, Tag) else [part]
    return Text.of(*parts, *last)
