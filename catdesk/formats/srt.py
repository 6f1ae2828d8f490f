"""SubRip subtitles."""

import re
from collections.abc import Iterator

from catdesk.formats.cues import CueSyntax, cue, timings
from catdesk.formats.passages import Passage, contents, translated
from catdesk.formats.textfile import LINE_END, TextFile
from catdesk.formats.units import Contents, FormatError, Translations
from catdesk.text.languages import LanguagePair

_TAG = r"</?(?:[bius]|font(?:\s[^<>\r\n]{0,200})?)>"
_MARKUP = re.compile(rf"({_TAG}|\{{\\[^{{}}\r\n]{{1,200}}\}})", re.IGNORECASE)
_LOOKS_LIKE_MARKUP = re.compile(rf"(?={_TAG})<|\{{(?=\\)|-(?= ?>)", re.IGNORECASE)
_NUMBER_AT_END = re.compile(r"[\r\n][ \t\ufeff]*+\d++[ \t]*+(?:\r\n|\r|\n)\Z")
_BAD_TIMING = re.compile(r"\d:\d[^\r\n]{0,20}-->|-->[^\r\n]{0,20}\d:\d")
# SubRip has no escapes. An invisible word joiner stops a player from taking text for markup.
_SYNTAX = CueSyntax(_MARKUP, str, lambda text: _LOOKS_LIKE_MARKUP.sub("\\g<0>\u2060", text))


def read(data: bytes, languages: LanguagePair) -> Contents:
    return contents(_cues(TextFile.read(data, None, [languages.source])), whole=True)


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    file = TextFile.read(data, None, [languages.source], translations.reading)
    return file.encoded_for_guessers(translated(file.text, _cues(file), translations))


def _cues(file: TextFile) -> Iterator[Passage]:
    text, line_end, found = file.text, file.line_end, timings(file.text)
    for timing, following in zip(found, [*found[1:], None], strict=True):
        end = following.start() if following else len(text)
        if following and (number := _NUMBER_AT_END.search(text, timing.end(), end)):
            end = number.start()
        if bad := _BAD_TIMING.search(text, timing.end(), end):
            line = len(LINE_END.findall(text, 0, bad.start())) + 1
            raise FormatError(
                f"The times on line {line} cannot be read. "
                "Write them as 00:01:02,500 --> 00:01:04,000."
            )
        yield cue(timing, end, _SYNTAX, line_end, file.reading)
