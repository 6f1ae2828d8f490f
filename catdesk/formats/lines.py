"""Line-aligned text files: line N of each file belongs to the same segment."""

from collections.abc import Sequence
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.files import read_file
from catdesk.formats.textfile import LINE_END
from catdesk.text.encoding import decode


def read_lines(path: Path, *languages: str) -> list[str]:
    """The file's lines without outer spaces. Empty lines count, except at the end.

    `languages` are those that it may be in; one that is not known is empty.
    """
    data = read_file(path)
    with about(path.name):
        text = decode(data, languages).rstrip()
    if not text:
        raise CatdeskError(f"{path.name} is empty. It should have one segment on each line.")
    # str.splitlines() also breaks at U+2028 and U+0085, and so would shift the alignment.
    return [line.strip() for line in LINE_END.split(text)]


def read_aligned(*paths: Path, languages: Sequence[str] = ()) -> list[list[str]]:
    """The lines of each file, in its language; refused unless all have the same number."""
    files = [read_lines(path, *languages[at : at + 1]) for at, path in enumerate(paths)]
    if len({len(lines) for lines in files}) > 1:
        counts = ", ".join(
            f"{path.name} has {len(lines)}" for path, lines in zip(paths, files, strict=True)
        )
        raise CatdeskError(
            f"The files must have the same number of lines, one for each segment: {counts}."
        )
    return files
