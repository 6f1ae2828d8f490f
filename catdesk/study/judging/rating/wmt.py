"""Error spans in the layout of the public WMT MQM files."""

from collections.abc import Iterator
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import write_file
from catdesk.study.judging.rating.panel import BlindRating, Rating
from catdesk.study.judging.rating.spans import OMISSION, OTHER

_HEADER = "system doc doc_id seg_id rater source target category severity comment"
_NO_ERROR = "No-error"


def write_wmt_spans(panel: BlindRating, path: Path) -> int:
    """Tabs and no quoting, a row for each error or flawless segment. Returns how many rows."""
    scale = panel.plan.span_scale
    if scale is None:
        raise CatdeskError("This rating has no error spans. They come from ESA and MQM.")
    ratings = [each for each in panel.counted if each.scale == scale.name]
    if not ratings:
        raise CatdeskError("No error spans have come back yet. Merge the raters' files first.")
    segments = sorted({(item.document, item.row) for item in panel.items.values()})
    numbers = {segment: number for number, segment in enumerate(segments, 1)}
    rows = []
    for each in sorted(ratings, key=lambda r: (r.translation.document, r.translation.row, r.item)):
        own = each.translation
        # doc_id is the segment's number within its text, and seg_id its number among all.
        place = (own.document or "text", str(own.row), str(numbers[own.document, own.row]))
        system = " ".join(own.condition.split())
        rows += ["\t".join((system, *place, each.rater, *error, "")) for error in _errors(each)]
    lines = (_HEADER.replace(" ", "\t"), *rows)
    write_file(path, "".join(f"{line}\n" for line in lines).encode())
    return len(rows)


def _errors(rating: Rating) -> Iterator[tuple[str, str, str, str]]:
    source, text = rating.translation.source, rating.translation.text
    if not rating.spans:
        yield source, text, _NO_ERROR, _NO_ERROR
    for span in rating.spans:
        side = source if span.in_source else text
        if span.start < span.stop:
            side = f"{side[: span.start]}<v>{side[span.start : span.stop]}</v>{side[span.stop :]}"
        category = span.category or (OTHER if span.start < span.stop else OMISSION)
        sides = (side, text) if span.in_source else (source, side)
        yield *sides, category, span.severity.capitalize()
