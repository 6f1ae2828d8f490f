"""The check that a log tells the whole story of its targets."""

from catdesk.project.events import Kind
from catdesk.text.tagged import Text


def replay(events):
    """Each edited segment's target, rebuilt from its edits alone."""
    targets = {}
    for event in events:
        if event.kind is Kind.EDIT and event.segment is not None and event.position is not None:
            before = targets.get(event.segment, Text())
            end = event.position + event.removed
            targets[event.segment] = before.spliced(event.position, end, event.text or Text())
    return targets
