"""Which translations are rated, and by whom. The same seed gives the same choice."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from catdesk.errors import CatdeskError
from catdesk.stored import stored
from catdesk.study.judging.corpus import JudgedText
from catdesk.text.words import count_words


@stored("code translator")
@dataclass(frozen=True, slots=True)
class Rater:
    """A person who scores translations, known by a code."""

    code: str
    translator: str = ""
    """Their code as a translator, if they were one."""

    def wrote(self, translation: JudgedText) -> bool:
        own = {self.code.casefold(), self.translator.casefold()} - {""}
        return translation.translator.casefold() in own


@stored("source_before source_after text_before text_after")
@dataclass(frozen=True, slots=True)
class Neighbours:
    """The sentences on either side of one that is rated, in the source and in its translation."""

    source_before: str = ""
    source_after: str = ""
    text_before: str = ""
    text_after: str = ""


def neighbours_of(
    items: Sequence[JudgedText], translations: Sequence[JudgedText], *, one_text: bool = False
) -> list[Neighbours]:
    """With `one_text`, as in a project, a translator's conditions take turns within a text."""

    def place(each: JudgedText, step: int = 0) -> tuple[str, str, str, int]:
        whose = "" if one_text and each.translator else each.condition
        return each.translator, whose, each.document, each.row + step

    known, nothing = {place(each): each for each in translations}, JudgedText("", "", "")
    sides = ([known.get(place(item, step), nothing) for step in (-1, 1)] for item in items)
    return [Neighbours(a.source, b.source, a.text, b.text) for a, b in sides]


def rateable(translations: Sequence[JudgedText]) -> list[JudgedText]:
    """Those with words in their source; of one translator's repetitions, the first."""
    first: dict[tuple[str, str, str], JudgedText] = {}
    for each in translations:
        if count_words(each.source):
            first.setdefault((each.translator, each.condition, each.source), each)
    return list(first.values())


def draw(translations: Sequence[JudgedText], per_condition: int, seed: int) -> list[JudgedText]:
    """The same number from each condition, shared as evenly as can be among its translators.

    All take their segments in one shuffled order, so conditions meet on the same sentences.
    """
    available = rateable(translations)
    sizes = Counter(each.condition for each in available)
    if len(sizes) < 2:
        raise CatdeskError(
            "Blind rating compares conditions, and there are finished translations from "
            f"{'only one' if sizes else 'none'}. Merge the translators' files, or add "
            "translations made another way."
        )
    generator = random.Random(seed)
    holders = defaultdict(set)
    for each in available:
        holders[each.source].add(each.condition)
    sources = sorted(holders)
    generator.shuffle(sources)
    sources.sort(key=lambda source: -len(holders[source]))
    rank = {source: place for place, source in enumerate(sources)}
    translators = sorted({each.translator for each in available})
    generator.shuffle(translators)

    chosen = []
    overall: Counter[str] = Counter()
    for condition in sorted(sizes):
        waiting: dict[str, list[JudgedText]] = {translator: [] for translator in translators}
        for each in sorted(available, key=lambda each: rank[each.source]):
            if each.condition == condition:
                waiting[each.translator].append(each)
        given: Counter[str] = Counter()
        used: set[str] = set()
        for _ in range(min(per_condition, *sizes.values())):
            translator = min(
                (code for code in translators if waiting[code]),
                key=lambda code: (given[code], overall[code]),
            )
            queue = waiting[translator]
            place = next((i for i, each in enumerate(queue) if each.source not in used), 0)
            chosen.append(queue.pop(place))
            used.add(chosen[-1].source)
            given[translator] += 1
            overall[translator] += 1
    return chosen


def assign(
    items: Sequence[JudgedText], raters: Sequence[Rater], per_item: int | None, seed: int
) -> dict[str, list[int]]:
    """Each rater's items, as indices in the order of rating. None for `per_item` means all."""
    generator = random.Random(seed)
    lists: dict[str, list[int]] = {rater.code: [] for rater in raters}
    in_condition: Counter[tuple[str, str]] = Counter()
    for index, item in enumerate(items):
        free = [rater.code for rater in raters if not rater.wrote(item)]
        if not free:
            raise CatdeskError(
                f"Nobody is left to rate the work of {item.translator}, since nobody rates their "
                "own. Add another rater."
            )
        generator.shuffle(free)
        free.sort(key=lambda code: (in_condition[code, item.condition], len(lists[code])))
        for code in free[:per_item]:
            lists[code].append(index)
            in_condition[code, item.condition] += 1
    for code, indices in lists.items():
        if not indices:
            raise CatdeskError(f"{code} would have nothing to rate. Leave this rater out.")
        generator.shuffle(indices)
    return lists
