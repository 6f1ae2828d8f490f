"""Where a document's stories stand on its pages. The list of them is in no useful order."""

from collections.abc import Iterator
from contextlib import suppress

from catdesk.formats.office.package import Package
from catdesk.formats.xml import Element

DESIGN_MAP = "designmap.xml"


def stories_in_order(package: Package) -> dict[str, str]:
    """The part of each story, with the page on which it starts.

    Pages are read from the top down. An anchored frame follows the story that holds it.
    """

    def listed(kind: str) -> list[str]:
        return [each.get("src", "") for each in package.root(DESIGN_MAP).iterchildren("{*}" + kind)]

    parts = listed("Story")
    by_id = {
        story.get("Self"): part
        for part in parts
        for story in package.root(part).iterchildren("Story")
    }
    waiting = [
        (frame.get("ParentStory"), "Master page" if kind != "Spread" else page)
        for kind in ("Spread", "MasterSpread")
        for part in listed(kind)
        for frame, page in _first_frames(package.root(part))
    ][::-1]
    ordered: dict[str, str] = {}
    while waiting:
        story, page = waiting.pop()
        if story in by_id and by_id[story] not in ordered:
            ordered[by_id[story]] = page
            anchored = package.root(by_id[story]).iter("TextFrame", "TextPath")
            waiting += [(frame.get("ParentStory"), page) for frame in anchored][::-1]
    return ordered | {part: "" for part in parts if part not in ordered}


def _first_frames(spread: Element) -> Iterator[tuple[Element, str]]:
    pages = sorted((_corner(page)[0], page.get("Name", "")) for page in spread.iter("Page"))
    placed = []
    for frame in spread.iter("TextFrame", "TextPath", "EndnoteTextFrame"):
        if frame.get("PreviousTextFrame", "n") == "n":
            x, y = _corner(frame)
            # A frame may start a little outside its page, in the bleed.
            page = max((at for at, (edge, _) in enumerate(pages) if edge <= x + 20), default=0)
            placed.append(((page, round(y), x), frame))
    for (page, _, _), frame in sorted(placed, key=lambda each: each[0]):
        yield frame, f"Page {pages[page][1]}" if pages else ""


def _corner(item: Element) -> tuple[float, float]:
    """The top left one, in the spread's points."""
    with suppress(ValueError):
        anchors = item.iterfind("Properties/PathGeometry/*/*/PathPointType")
        points = [_numbers(each.get("Anchor", "")) for each in anchors] or [[0.0, 0.0]]
        for holder in (item, *item.iterancestors()):
            if not holder.tag.endswith("Spread"):
                a, b, c, d, right, down = _numbers(holder.get("ItemTransform", "1 0 0 1 0 0"))
                points = [[a * x + c * y + right, b * x + d * y + down] for x, y in points]
        corner = min(x for x, _ in points), min(y for _, y in points)
        if all(abs(value) < 1e9 for value in corner):
            return corner
    return 0, 0


def _numbers(text: str) -> list[float]:
    return list(map(float, text.split()))
