"""Comparing a target's tags with its source's, and mending them for export."""

from collections import Counter
from dataclasses import dataclass

from catdesk.text.tagged import Tag, TagKind, Text


@dataclass(frozen=True, slots=True)
class TagFaults:
    """How a target's tags differ from its source's."""

    missing: tuple[Tag, ...] = ()
    extra: tuple[Tag, ...] = ()
    crossed: bool = False

    def __bool__(self) -> bool:
        return bool(self.missing or self.extra or self.crossed)


def tag_faults(source: Text, target: Text) -> TagFaults:
    """What is wrong with the target's tags. Another order of whole pairs is no fault."""
    if not (source.has_tags or target.has_tags):
        return TagFaults()
    wanted, given = Counter(source.tags), Counter(target.tags)
    whole = [tag for tag in target.tags if given[tag] == given[tag.partner] == 1]
    return TagFaults(
        tuple((wanted - given).elements()), tuple((given - wanted).elements()), not nested(whole)
    )


def repaired(source: Text, target: Text) -> Text:
    """The target's characters with exactly the source's tags, well nested.

    Extra tags go. A pair that crosses another is closed early, a pair left open closes at the
    end, and missing tags are added at the end, pairs around nothing.
    """
    if not tag_faults(source, target):
        return target
    unused = dict.fromkeys(tag for tag in source.tags if tag.kind is not TagKind.CLOSE)
    parts: list[str | Tag] = []
    closers: list[Tag] = []
    for part in target.parts():
        if isinstance(part, str):
            parts.append(part)
        elif part in unused:
            del unused[part]
            parts.append(part)
            if part.kind is TagKind.OPEN:
                closers.append(part.partner)
        else:
            while part in closers:
                parts.append(closers.pop())
    parts += reversed(closers)
    parts += (tag for tag in source.tags if tag in unused or tag.partner in unused)
    return Text.join(parts)


def each_pair_once(text: Text) -> Text:
    """Without the second and later occurrences of a tag, for formats that cannot repeat one."""
    unused = {tag: tag for tag in text.tags}
    return Text.join(
        part if isinstance(part, str) else unused.pop(part, "") for part in text.parts()
    )


def nested(tags: list[Tag]) -> bool:
    """Whether each closing tag closes the pair that was opened last. Pairs may be left open."""
    closers: list[Tag] = []
    for tag in tags:
        if tag.kind is TagKind.OPEN:
            closers.append(tag.partner)
        elif tag.kind is TagKind.CLOSE and (not closers or closers.pop() != tag):
            return False
    return True
