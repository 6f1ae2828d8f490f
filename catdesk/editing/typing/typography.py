"""Typography as one types, and the Backspace that takes it back."""

from catdesk.formats.emphasis import Emphasis
from catdesk.project.formatting import formatting_of
from catdesk.project.segments import Segment
from catdesk.text.edits import Edit
from catdesk.text.placeholders import has_placeholders
from catdesk.text.tagged import Text
from catdesk.text.typography import NO_BREAK_SPACE, typeset


def is_prose(segment: Segment) -> bool:
    """Code and software strings keep the keyboard's marks."""
    return not (segment.paragraph.kind.verbatim or has_placeholders(segment.source.plain))


class Typesetter:
    """Turns the edit that a key makes into the one that the target language calls for."""

    def __init__(self) -> None:
        self._last: tuple[int, Text, Edit] | None = None
        """After a substitution: the segment, its target, and the edit back to the key as typed."""

    def adapted(self, edit: Edit, segment: Segment, language: str) -> Edit:
        last, self._last = self._last, None
        if last and last[:2] == (segment.id, segment.target) and _is_backspace(edit, last[2]):
            return last[2]
        if len(edit.inserted) != 1:
            return edit
        before, key = segment.target[: edit.position], edit.inserted.coded
        if key == " " and before.coded.endswith(f"«{NO_BREAK_SPACE}") and not edit.removed:
            gone, written = 1, NO_BREAK_SPACE  # The space is there already.
        elif found := typeset(before.spaced, key, language):
            gone, written = found
        else:
            return edit
        start = edit.position - gone
        if _is_verbatim(segment, before) or before[start:].has_tags:
            return edit
        made = Edit(start, before[start:] + edit.removed, Text(written))
        back = Edit(start, made.inserted, before[start:] + edit.inserted)
        self._last = (segment.id, made.applied(segment.target), back) if key != " " else last
        return made


def _is_backspace(edit: Edit, back: Edit) -> bool:
    end = back.position + len(back.removed)
    return not edit.inserted and len(edit.removed) == 1 and edit.position == end - 1


def _is_verbatim(segment: Segment, before: Text) -> bool:
    in_force = formatting_of(segment).runs(before + Text(" "))[-1][1]
    return Emphasis.CODE in in_force or not is_prose(segment)
