"""The keys that put the source's tags and placeholders into the target."""

from collections import Counter

from catdesk.editing.typing.editor import Editor
from catdesk.formats.emphasis import Emphasis
from catdesk.project.events import Cause
from catdesk.project.formatting import formatting_of
from catdesk.text.edits import Edit
from catdesk.text.placeholders import protected_spans
from catdesk.text.tagged import Tag, TagKind, Text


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


def toggle_emphasis(editor: Editor, emphasis: Emphasis) -> bool:
    """Do what a word processor's key does, with one of the source's pairs. False if it has none.

    Without a selection, the pair is opened, and closed the next time. A selection gets the pair,
    or loses the one that it is in. If all are in use, the nearest moves.
    """
    if (segment := editor.active) is None:
        return False
    fitting = [each for each in formatting_of(segment).pairs if emphasis in each[1]]
    # A pair that is only bold comes before one that is bold and a link.
    fitting.sort(key=lambda each: each[1] != emphasis)
    pairs = [Tag(number, TagKind.OPEN) for number, _ in fitting]
    target, (start, end) = segment.target, sorted((editor.cursor, editor.anchor))
    places = {tag: position for position, tag in target.placed_tags()}
    if not pairs:
        return False
    if start == end:
        for pair in pairs:
            if places.get(pair.partner) == start:
                editor.move_cursor(start + 1)
                return True
            if places.get(pair, end) < start and pair.partner not in places:
                return editor.insert(Text.of(pair.partner), Cause.TAG)
    whole = [pair for pair in pairs if pair in places and pair.partner in places]
    # A selection may take in the tags themselves; a cursor must stand between them.
    first, last = (start, end - 1) if start < end else (start - 1, end)
    around = [pair for pair in whole if places[pair] <= first and last <= places[pair.partner]]
    unused = [pair for pair in pairs if pair not in places]
    nearest = sorted(pairs, key=lambda pair: abs(places.get(pair, 0) - start))
    pair = (around or unused or nearest)[0]
    before, inside, after = (
        Text.join(part for part in text.parts() if part not in (pair, pair.partner))
        for text in (target[:start], target[start:end], target[end:])
    )
    opening = Text() if around else Text.of(pair)
    closing = Text() if around or not inside else Text.of(pair.partner)
    wanted = Text.of(before, opening, inside, closing, after)
    if editor.edit(Edit.between(target, wanted), Cause.TAG):
        first = len(before) + len(opening)
        editor.move_cursor(first + len(inside), first)
    return True


def _parts(text: Text) -> list[tuple[int, Text]]:
    plain = text.plain
    placeholders = [
        (text.span_of_plain(start, end)[0], Text(plain[start:end]))
        for start, end in protected_spans(plain)
    ]
    return [(position, Text.of(tag)) for position, tag in text.placed_tags()] + placeholders
