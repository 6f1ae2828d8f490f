"""Checks that a subtitle fits the screen and can be read in its time."""

from collections.abc import Iterator

import regex

from catdesk.checks.findings import CheckedSegment, Fault

_CHARACTER = regex.compile(r"(?!\n)\X")


def line_length(checked: CheckedSegment) -> Iterator[Fault]:
    if checked.duration_ms is None:
        return
    limits = checked.settings.subtitles
    lines = list(regex.finditer(r"(?m)^.*\S", checked.target.plain))
    for number, line in enumerate(lines, 1):
        starts = [line.start() + found.start() for found in _CHARACTER.finditer(line[0])]
        if len(starts) > (most := limits.line_characters):
            message = f"Line {number} has {len(starts)} characters; the limit is {most}."
            yield Fault(message, str(number), (starts[most], line.end()))
    if len(lines) > limits.lines:
        yield Fault(f"The subtitle has {len(lines)} lines; the limit is {limits.lines}.", "lines")


def reading_speed(checked: CheckedSegment) -> Iterator[Fault]:
    """Spaces and punctuation count; line breaks do not."""
    if checked.duration_ms is None or checked.duration_ms <= 0:
        return
    most = checked.settings.subtitles.characters_per_second
    length = len(_CHARACTER.findall(checked.target.plain.strip()))
    if (excess := length - int(most * checked.duration_ms / 1000)) > 0:
        yield Fault(
            f"It must be read at {1000 * length / checked.duration_ms:.1f} characters a second; "
            f"the limit is {most:g}. Shorten it by {excess}."
        )
