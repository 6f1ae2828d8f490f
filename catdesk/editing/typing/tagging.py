"""The one key that puts the source's tags and placeholders into the target."""

from collections import Counter

from catdesk.editing.typing.editor import Editor
from catdesk.project.events import Cause
from catdesk.text.edits import Edit
from catdesk.text.placeholders import protected_spans
from catdesk.text.tagged import TagKind, Text


def missing_parts(source: Text, target: Text) -> list[Text]:
    """The tags and placeholders that the target lacks, in the source's order."""
    present = Counter(part for _, part in _parts(target))
    missing = []
    for _, part in sorted(_parts(source), key=lambda placed: placed[0]):
        present[part] -= 1
        if present[part] < 0:
            missing.append(part)
    return missing


def insert_next_tag(editor: Editor) -> bool:
    """Insert the next missing part, or wrap the selection in the next missing pair."""
    segment = editor.active
    missing = missing_parts(segment.source, segment.target) if segment else []
    if segment is None or not missing:
        return False
    start, end = sorted((editor.cursor, editor.anchor))
    tags = [tag for part in missing for tag in part.tags]
    pairs = [tag for tag in tags if tag.kind is TagKind.OPEN and tag.partner in tags]
    if start < end and pairs:
        selected = segment.target[start:end]
        wrapped = Text.of(pairs[0], selected, pairs[0].partner)
        return editor.edit(Edit(start, selected, wrapped), Cause.TAG)
    return editor.edit(Edit(end, Text(), missing[0]), Cause.TAG)


def _parts(text: Text) -> list[tuple[int, Text]]:
    plain = text.plain
    placeholders = [
        (text.span_of_plain(start, end)[0], Text(plain[start:end]))
        for start, end in protected_spans(plain)
    ]
    return [(position, Text.of(tag)) for position, tag in text.placed_tags()] + placeholders
