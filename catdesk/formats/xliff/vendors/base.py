"""What each tool's dialect of XLIFF can do differently."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from catdesk.formats.codes import Piece
from catdesk.formats.units import Reading, ToolState, Translation
from catdesk.formats.xliff.tree import Changes, Node

_NUMBER = re.compile(r"[0-9]{1,3}(\.[0-9]+)?")


@dataclass(frozen=True, slots=True)
class VendorStatus:
    """What a tool says of one segment, and the element on which it says so."""

    node: Node
    state: ToolState
    confirmed: bool | None
    """None where the tool goes by the standard's `state`."""
    locked: bool
    percent: int | None


class Vendor:
    """A tool's dialect, for one file element. This one is the bare standard."""

    keeps_qualifier = False
    """Whether a target's state-qualifier outlives an edit."""

    def __init__(self, root: Node, file: Node, prefix: str, reading: Reading) -> None:
        """`prefix` is that of the tool's namespace, with its colon."""
        self.root, self.file, self.prefix, self.reading = root, file, prefix, reading
        self.tag_names: Mapping[str, str] = {}
        """The original markup of codes, by their ids."""

    def is_segment(self, unit: Node) -> bool:
        return True

    def with_own_codes(self, unit: Node, pieces: list[Piece]) -> list[Piece]:
        """A source or target, with the tags that only this tool knows."""
        return pieces

    def statuses(self, unit: Node, mark_ids: list[str]) -> list[VendorStatus | None]:
        """For each segment of a trans-unit."""
        # One status cannot speak for several segments; the tools that keep it on the unit
        # themselves write one segment to each.
        return [self.status(unit) if len(mark_ids) == 1 else None for _ in mark_ids]

    def status(self, unit: Node) -> VendorStatus | None:
        return None

    def comments(self, unit: Node, source: Node, target: Node | None) -> list[str]:
        return []

    def write_status(self, node: Node, new: Translation, edited: bool, changes: Changes) -> None:
        """`edited` is false if only the status has changed."""

    def placed(self, unit: Node, old: Node | None, markup: str, changes: Changes) -> str:
        """What is to replace the content of `old`, once all that `markup` refers to is there."""
        return markup

    def own_children(self, parent: Node, name: str) -> list[Node]:
        wanted = self.prefix + name
        return [part for part in parent.content if isinstance(part, Node) and part.name == wanted]


def percentage(value: str, scale: int = 1) -> int | None:
    """None for the 0, -1 or blank that tools write for no match."""
    return round(float(value) * scale) or None if _NUMBER.fullmatch(value) else None
