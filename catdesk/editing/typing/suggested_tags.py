"""Putting the tags that come with a suggestion into a target."""

from collections.abc import Sequence
from itertools import groupby

from catdesk.predict.suggestion import PlacedTag, Spacing, letters_in
from catdesk.text.edits import Edit
from catdesk.text.tagged import Tag, Text
from catdesk.text.tags import nested


def tag_edits(text: Text, placed: Sequence[PlacedTag], *, whole: bool) -> list[Edit]:
    """The edits, last place first, that give `text` those of its tags that it lacks.

    A tag that goes with the word after the text waits for it, unless the text is `whole`. There
    are none where the translator's own tags disagree with the suggested ones.
    """
    present, letters = set(text.tags), letters_in(text.plain)
    due = [
        each
        for each in placed
        if present.isdisjoint(each.tags.tags)
        and each.after < letters + (whole or each.spacing is Spacing.BEFORE_SPACE)
    ]
    if not due:
        return []
    places = [at for at, char in enumerate(text.coded) if Text(char).plain.strip()]
    edits = []
    for after, group in groupby(due, lambda each: each.after):
        start = places[after - 1] + 1 if after else 0
        end = places[after] if after < letters else len(text)
        gap = _filled(text[start:end], list(group), first=not after)
        edit = Edit.between(text[start:end], gap)
        edits.append(Edit(start + edit.position, edit.removed, edit.inserted))
    edits.reverse()
    tagged = text
    for edit in edits:
        tagged = edit.applied(tagged)
    return edits if nested(tagged.tags) else []


def _filled(gap: Text, tags: list[PlacedTag], *, first: bool) -> Text:
    """What stands between two words, with the tags in it. An opening tag goes after the space."""
    # Tags that are there already keep their sides of the space.
    space = gap.plain
    edge = gap.coded.find(space[:1]) if space else 0 if first else len(gap)
    parts: list[str | Tag | Text] = [*gap[:edge].tags]
    for each in tags:
        if each.spacing is Spacing.AFTER_SPACE:
            parts += [space, each.tags]
            space = ""
        elif each.spacing is Spacing.APART:
            parts += ["" if first else " ", each.tags]
        else:
            parts.append(each.tags)
            space = "" if each.spacing is Spacing.FOR_SPACE else space
    return Text.join([*parts, space, *gap[edge:].tags])
