"""Writing systems as office formats see them: each has its own font, language and bold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import langcodes

from catdesk.formats.office.windows_tags import windows_tag
from catdesk.text.languages import LanguagePair, is_right_to_left

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_OTHER_LETTER = rf"[^\W\d_{_RIGHT_TO_LEFT}]"
_LEFT_TO_RIGHT_STRETCH = re.compile(
    rf"({_OTHER_LETTER}(?:[^{_RIGHT_TO_LEFT}]*{_OTHER_LETTER})?\d*)"
)
_RIGHT_TO_LEFT_STRETCH = re.compile(rf"([{_RIGHT_TO_LEFT}]+(?:[\W\d]+[{_RIGHT_TO_LEFT}]+)*)")
_COMPLEX_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}\u0900-\u109f\u1780-\u17ff]")
_ASIAN_LETTER = re.compile(
    "[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_ASIAN_SCRIPTS = {"Hans", "Hant", "Jpan", "Kore"}
_COMPLEX_SCRIPTS = {
    *("Beng", "Deva", "Gujr", "Guru", "Khmr", "Knda", "Laoo", "Mlym", "Mymr", "Orya", "Sinh"),
    *("Taml", "Telu", "Thai", "Tibt"),
}
_SYMBOL_FONT = re.compile(
    r"(?i)symbol|(?:wing|web)dings.*|.*dingbats|marlett|mt extra|monotype sorts"
)
_SYMBOL_CODES = re.compile("[ -\xff\u0152-\u2122\uf020-\uf0ff]+")
_PRIVATE_CODES = re.compile("[ \uf020-\uf0ff]+")


def is_symbol_font(name: str) -> bool:
    return _SYMBOL_FONT.fullmatch(name) is not None


def shows_symbols(text: str, in_symbol_font: bool) -> bool:
    """Whether a run's characters are only codes for pictures, as J is for a smile in Wingdings."""
    codes = _SYMBOL_CODES if in_symbol_font else _PRIVATE_CODES
    return not text.isspace() and codes.fullmatch(text) is not None


class Script(StrEnum):
    """A class of writing systems that has its own font settings."""

    WESTERN = "western"
    ASIAN = "asian"
    COMPLEX = "complex"


def absent_scripts(text: str) -> frozenset[Script]:
    """The scripts whose formatting cannot be seen in this text."""
    letters = ((Script.ASIAN, _ASIAN_LETTER), (Script.COMPLEX, _COMPLEX_LETTER))
    return frozenset(script for script, letter in letters if not letter.search(text))


@dataclass(frozen=True, slots=True)
class Locale:
    """The target language, as a document records it."""

    language: str
    region: str | None
    tag: str
    windows_tag: str
    script: Script
    right_to_left: bool
    turned: bool
    """The source runs the other way."""

    @staticmethod
    def of(languages: LanguagePair) -> "Locale":
        given = langcodes.get(re.sub(r"^no\b", "nb", languages.target))
        # Office chooses a spelling dictionary by language and region, so one is supplied.
        full = given.maximize()
        right_to_left = is_right_to_left(languages.target)
        script = Script.WESTERN
        if full.script in _ASIAN_SCRIPTS:
            script = Script.ASIAN
        elif right_to_left or full.script in _COMPLEX_SCRIPTS:
            script = Script.COMPLEX
        language = given.language or "und"
        subtags = (language, None if script is Script.ASIAN else given.script, full.territory)
        turned = right_to_left != is_right_to_left(languages.source)
        tag = "-".join(filter(None, subtags))
        return Locale(
            language,
            full.territory,
            tag,
            windows_tag(languages.target),
            script,
            right_to_left,
            turned,
        )

    def directions(self, text: str) -> Iterator[tuple[str, bool | None]]:
        """Stretches of text, each with whether it runs right to left; None for as it was."""
        if not (self.right_to_left or self.turned or _RIGHT_TO_LEFT_LETTER.search(text)):
            yield text, None
            return
        against = _LEFT_TO_RIGHT_STRETCH if self.right_to_left else _RIGHT_TO_LEFT_STRETCH
        for index, stretch in enumerate(against.split(text)):
            if stretch:
                yield stretch, self.right_to_left != bool(index % 2)
