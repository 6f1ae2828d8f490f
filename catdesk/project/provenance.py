"""Where a target came from, and what each change to it does to that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from rapidfuzz import fuzz

from catdesk.formats.units import ToolState
from catdesk.project.events import Cause
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text


class Origin(StrEnum):
    """Where a target's draft came from."""

    TYPED = "typed"
    SUGGESTIONS = "suggestions"
    MACHINE = "machine"
    MEMORY = "memory"
    REPETITION = "repetition"
    SOURCE = "source"
    IMPORTED = "imported"
    REVIEW = "review"


@dataclass(frozen=True, slots=True)
class Provenance:
    """A target's origin and first draft. They stay while it is edited, and go when it does."""

    origin: Origin | None = None
    """None for an empty target."""
    draft: Text = field(default_factory=Text)
    """The target as it came; empty for one that the translator began by typing."""
    percent: int | None = None
    """How close the match was, in catdesk or in the tool that the file came from."""
    tool: ToolState | None = None

    @property
    def own(self) -> bool:
        """Whether the translator wrote the target, with or without suggestions."""
        return self.origin in (Origin.TYPED, Origin.SUGGESTIONS)

    @property
    def machine_translation(self) -> Text | None:
        """The raw machine translation that the target is a post-edit of."""
        return self.draft if self.origin is Origin.MACHINE and self.draft else None


NO_PROVENANCE = Provenance()
_REVISED_FROM = 55
"""Percent alike."""
_DRAFTS = {
    Cause.MACHINE: Origin.MACHINE,
    Cause.MEMORY: Origin.MEMORY,
    Cause.REPETITION: Origin.REPETITION,
    Cause.SOURCE: Origin.SOURCE,
    Cause.IMPORTED: Origin.IMPORTED,
    Cause.REVIEW: Origin.REVIEW,
}


def after_edit(
    was: Provenance, before: Text, edit: Edit, cause: Cause, data: Mapping[str, Any]
) -> Provenance:
    """The provenance once the target `before` has had an edit, which is logged with `data`."""
    target = edit.applied(before)
    if target == before:
        return was
    if not target:
        return NO_PROVENANCE
    if cause in _DRAFTS and not data.get("phrase"):
        return Provenance(_DRAFTS[cause], target, data.get("percent"))
    if not before.plain.strip() or _overwrites(before, edit, cause):
        was = Provenance(Origin.TYPED)
    if was.own and cause is Cause.ACCEPTED:
        nothing_typed = before == was.draft or not before.plain.strip()
        return Provenance(Origin.SUGGESTIONS, target if nothing_typed else was.draft)
    if was.origin is Origin.SUGGESTIONS and cause is Cause.TAG and before == was.draft:
        return replace(was, draft=target)
    return was


def _overwrites(before: Text, edit: Edit, cause: Cause) -> bool:
    """Writing over a whole target is deleting it, unless what comes is a revision of it."""
    if cause not in (Cause.TYPED, Cause.PASTED):
        return False
    if edit.removed == before:
        return fuzz.ratio(before.plain, edit.inserted.plain) < _REVISED_FROM
    # The key that was typed over it may equal its first or last letter.
    return len(edit.removed) == len(before) - 1 > 1 and not edit.inserted
