"""Finding the sketches most like a given one without comparing it with them all."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from catdesk.memory.blocks import SketchBlock

BLOCK_SIZE = 1 << 16
"""The most entries in a block, whose rows are numbered in 16 bits."""


class SketchIndex:
    """Any thread may search while one thread adds. Sketches have under 65,536 letters."""

    def __init__(self) -> None:
        self._blocks: tuple[SketchBlock, ...] = ()

    def add(self, ids: Sequence[int], sketches: Sequence[str]) -> None:
        """Add at most BLOCK_SIZE entries."""
        from catdesk.memory.blocks import (
            SketchBlock,
        )  # brings numpy, which the window starts without

        blocks = list(self._blocks)
        ids, sketches = list(ids), list(sketches)
        # Small blocks are merged as they double, so there are few, and few are built again.
        while blocks and len(blocks[-1].ids) <= min(2 * len(ids), BLOCK_SIZE - len(ids)):
            older_ids, older_sketches = blocks.pop().contents()
            ids, sketches = older_ids + ids, older_sketches + sketches
        self._blocks = (*blocks, SketchBlock(ids, sketches))

    def candidates(self, sketch: str, minimum: int, effort: int) -> list[tuple[int, int]]:
        """(percentage, id) of the sketches at least `minimum` alike: best, then newest, first.

        At most `effort` sketches in each block are compared.
        """
        blocks = self._blocks if sketch else ()
        found = (pair for block in blocks for pair in block.candidates(sketch, minimum, effort))
        return sorted(found, reverse=True)
