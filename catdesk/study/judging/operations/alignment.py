"""Which words a post-editor modified, deleted, displaced and inserted.

Identical words are paired first, then words with the same stem. Paired words outside the longest
in-order run are displaced. A leftover deletion and insertion in one gap are one modification.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from rapidfuzz.distance import Indel, Prefix

from catdesk.study.judging.operations.chains import Link, heaviest_chain
from catdesk.study.judging.operations.tokens import MAX_TOKENS, Tokenised, split
from catdesk.text.words import has_words, stem

# So heavy that no sum of preferences, at most 2 a link, outweighs one more link.
_LINK = 4.0 * MAX_TOKENS


class EditType(StrEnum):
    """One of the four post-editing operations."""

    MODIFIED = "modified"
    DELETED = "deleted"
    DISPLACED = "displaced"
    INSERTED = "inserted"


@dataclass(frozen=True, slots=True)
class Operation:
    """One word's edit. A change of both form and place is two, as in the paper."""

    change: EditType
    old: str
    new: str
    old_index: int | None
    """Among the machine translation's words; None for an insertion."""
    new_index: int | None
    """Among the post-edit's words; None for a deletion."""
    gap: int
    """The machine translation's word at or before which this happens."""
    key: str
    """What judgements refer to. It outlasts further edits elsewhere in the post-edit."""


@dataclass(frozen=True, slots=True)
class EditAlignment:
    """A machine translation aligned with its post-edit, word by word."""

    machine: Tokenised
    post_edit: Tokenised
    links: tuple[Link, ...]
    """Every pair of (machine word, post-edited word), changed or not."""
    operations: tuple[Operation, ...]
    """In reading order."""

    def identical(self) -> dict[int, int]:
        """The links between words of the same form, wherever they stand."""
        old, new = self.machine.words, self.post_edit.words
        return {left: right for left, right in self.links if old[left] == new[right]}

    def quote(self, operations: Iterable[Operation]) -> tuple[str, str]:
        """The words that these operations touch, before and after."""
        chosen = list(operations)
        return (
            self.machine.quote([o.old_index for o in chosen if o.old_index is not None]),
            self.post_edit.quote([o.new_index for o in chosen if o.new_index is not None]),
        )

    def describe(self, operations: Sequence[Operation]) -> str:
        """Such as “le → la”, “de → ∅” or “semaine ⇄”."""
        old, new = self.quote(operations)
        return f"{old} ⇄" if old == new else f"{old or '∅'} → {new or '∅'}"


def align(machine: str, post_edit: str, language: str) -> EditAlignment:
    before, after = split(machine, language), split(post_edit, language)
    old, new = before.words, after.words
    if old == new:
        return EditAlignment(before, after, tuple((i, i) for i in range(len(old))), ())
    links: dict[int, int] = {}
    _pair_equal(old, new, links)
    _pair_equal([stem(w, language) for w in old], [stem(w, language) for w in new], links)
    run = _longest_run(old, new, links)
    displaced = links.keys() - {left for left, _ in run}
    steps = list(_steps(old, new, links, run))
    links.update(
        (left, right) for left, right, _ in steps if left is not None and right is not None
    )
    operations = _operations(old, new, steps, displaced)
    return EditAlignment(before, after, tuple(sorted(links.items())), tuple(operations))


def _pair_equal(old: Sequence[str], new: Sequence[str], links: dict[int, int]) -> None:
    """Link equal words that are still free: in order where possible, else to the nearest."""
    taken = set(links.values())
    places = defaultdict(list)
    for right, word in enumerate(new):
        if right not in taken:
            places[word].append(right)

    def weight(left: int, right: int) -> float:
        # Of repeated words, prefer the one among the same neighbours.
        same_before = old[max(left - 1, 0) : left] == new[max(right - 1, 0) : right]
        return _LINK + same_before + (old[left + 1 : left + 2] == new[right + 1 : right + 2])

    free = [(left, word) for left, word in enumerate(old) if left not in links]
    candidates = [(i, j, weight(i, j)) for i, word in free for j in places.get(word, ())]
    links.update(heaviest_chain(candidates, len(new)))
    taken = set(links.values())
    rest = [(-w, abs(i - j), i, j) for i, j, w in candidates if i not in links and j not in taken]
    for _, _, left, right in sorted(rest):
        if left not in links and right not in taken:
            links[left] = right
            taken.add(right)


def _longest_run(old: Sequence[str], new: Sequence[str], links: dict[int, int]) -> list[Link]:
    def weight(left: int, right: int) -> float:
        # When either of two words could be the one that moved, it is the one that did not also
        # change, as in the paper's example, and a mark sooner than a word.
        return _LINK + (old[left] != new[right]) + 0.5 * has_words(old[left])

    return heaviest_chain(((i, j, weight(i, j)) for i, j in links.items()), len(new))


_Step = tuple[int | None, int | None, int]
"""A machine word or None, its post-edited word or None, and Operation.gap."""


def _steps(
    old: Sequence[str], new: Sequence[str], links: dict[int, int], run: list[Link]
) -> Iterator[_Step]:
    taken = set(links.values())
    for (left, right), (next_left, next_right) in pairwise([(-1, -1), *run, (len(old), len(new))]):
        deleted = [i for i in range(left + 1, next_left) if i not in links]
        inserted = [j for j in range(right + 1, next_right) if j not in taken]
        candidates = [(i, j, _LINK + _likeness(old[i], new[j])) for i in deleted for j in inserted]
        replaced = dict(heaviest_chain(candidates, len(new))) if candidates else {}
        waiting = sorted(set(inserted) - set(replaced.values()), reverse=True)
        for i in range(left + 1, next_left):
            while i in replaced and waiting and waiting[-1] < replaced[i]:
                yield None, waiting.pop(), i
            yield i, replaced.get(i, links.get(i)), i
        yield from ((None, j, next_left) for j in reversed(waiting))
        if next_left < len(old):
            yield next_left, next_right, next_left


def _likeness(old: str, new: str) -> float:
    same_class = has_words(old) == has_words(new)
    old, new = old.lower(), new.lower()
    spelling = Indel.normalized_similarity(old, new) + Prefix.normalized_similarity(old, new)
    return same_class + spelling / 2


def _operations(
    old: Sequence[str], new: Sequence[str], steps: list[_Step], displaced: set[int]
) -> Iterator[Operation]:
    seen: Counter[str] = Counter()
    for left, right, gap in steps:
        was = "" if left is None else old[left]
        now = "" if right is None else new[right]
        changes = [EditType.DISPLACED] if left in displaced else []
        if was != now:
            changes.append(
                EditType.MODIFIED if was and now else EditType.DELETED if was else EditType.INSERTED
            )
        for change in changes:
            key = f"{change} {gap} {now}"
            seen[key] += 1
            yield Operation(change, was, now, left, right, gap, f"{key} {seen[key]}")
