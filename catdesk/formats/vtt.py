"""WebVTT subtitles."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape, unescape

from catdesk.formats.cues import CueSyntax, cue, timings
from catdesk.formats.declared import names_language
from catdesk.formats.passages import Passage, contents, translated
from catdesk.formats.textfile import Splice, TextFile
from catdesk.formats.units import Contents, FormatError, Translations
from catdesk.text.languages import LanguagePair

_MARKUP = re.compile(r"(<(?:/?[A-Za-z]|\d+:)[^<>\r\n]{0,500}>)")
_SYNTAX = CueSyntax(_MARKUP, unescape, partial(escape, quote=False))
_EMPTY_LINE = re.compile(r"(?>\r\n|\r|\n){2}")
# By the standard a line of spaces belongs to its cue, but people leave them between cues too.
_NEXT_IDENTIFIER = re.compile(r"(?<=\S)[ \t]*+(?>\r\n|\r|\n)[ \t]++[\r\n]++[^\r\n]++[\r\n]++\Z")
_LANGUAGE = re.compile(r"^Language:[ \t]*([\w-]+)", re.MULTILINE)


def read(data: bytes, languages: LanguagePair) -> Contents:
    return contents(_cues(TextFile.read(data, None, [languages.source])), whole=True)


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    file = TextFile.read(data, None, [languages.source], translations.reading)
    cues = list(_cues(file))
    header = _LANGUAGE.search(file.text, 0, cues[0].start)
    outdated = header and not names_language(header[1], languages.target)
    edits = [Splice(*header.span(1), languages.target)] if header and outdated else []
    # Players read nothing but UTF-8.
    text = translated(file.text, cues, translations, edits)
    return text.encode("utf-8-sig" if file.mark else "utf-8")


def _cues(file: TextFile) -> Iterator[Passage]:
    text, line_end = file.text, file.line_end
    if not text.lstrip().startswith("WEBVTT"):
        raise FormatError(
            "It does not start with WEBVTT. If these are SubRip subtitles, rename it to .srt."
        )
    found = timings(text)
    for timing, following in zip(found, [*found[1:], None], strict=True):
        end = following.start() if following else len(text)
        gap = _EMPTY_LINE.search(text, timing.end(), end)
        if following and not gap:
            gap = _NEXT_IDENTIFIER.search(text, timing.end(), end)
        yield cue(timing, gap.start() if gap else end, _SYNTAX, line_end, file.reading)
