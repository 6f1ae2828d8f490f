"""The target language's space between the segments of one unit."""

from collections.abc import Sequence
from dataclasses import replace

from catdesk.formats.units import Translation, Unit
from catdesk.text.spacing import sentence_gap
from catdesk.text.tagged import Text


def respaced(
    units: Sequence[Unit],
    revised: Sequence[Translation | None],
    between: Sequence[str],
    language: str,
) -> tuple[list[Translation | None], set[int]]:
    """The revised targets with their outer spaces put right, and which of `between` must go.

    `between` has what stands after each segment but the last. A space that is wanted ends a target.
    """
    result, dropped = list(revised), set()
    for at, gap in enumerate(between):
        first, second = result[at], result[at + 1]
        left, right = (first or units[at]).target, (second or units[at + 1]).target
        if not ((first or second) and left and right):
            continue
        bare = Text(left.coded.rstrip(" ")), Text(right.coded.lstrip(" "))
        spaces = left[len(bare[0]) :] + Text.of(gap) + right[: len(right) - len(bare[1])]
        sources = (Text(unit.source.coded.strip(" ")) for unit in units[at : at + 2])
        before, after = zip(sources, bare, strict=True)
        wanted = sentence_gap(before, spaces, after, language)
        if spaces and not wanted:
            dropped.add(at)
            result[at] = first and replace(first, target=bare[0])
            result[at + 1] = second and replace(second, target=bare[1])
        elif wanted and not spaces and first:
            result[at] = replace(first, target=left + wanted)
        elif wanted and not spaces and second:
            result[at + 1] = replace(second, target=wanted + right)
    return result, dropped
