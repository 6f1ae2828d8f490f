"""How the text within a pair of tags looks, as far as the tag's name tells.

A name is a list of words, such as "bold, italic", or the markup itself: HTML, or what a bilingual
file keeps of its original. Going by names serves every format, and projects of any age.
"""

import re
from enum import Flag, auto
from functools import lru_cache


class Emphasis(Flag):
    """The formatting that the editor shows as such."""

    BOLD = auto()
    ITALIC = auto()
    UNDERLINE = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()
    LINK = auto()
    CODE = auto()


NO_EMPHASIS = Emphasis(0)
LOCKED_TEXT = "Locked: "
"""Starts the name of a tag that stands for words, which follow it."""
_WORDS = {
    word: emphasis
    for emphasis, words in {
        Emphasis.BOLD: "b bold strong",
        Emphasis.ITALIC: "i italic italics em cite",
        Emphasis.UNDERLINE: "u underline underlined",
        Emphasis.SUPERSCRIPT: "sup superscript",
        Emphasis.SUBSCRIPT: "sub subscript",
        Emphasis.LINK: "link hyperlink hlnk",
        Emphasis.CODE: "code kbd samp tt",
    }.items()
    for word in words.split()
}
_ELEMENT = re.compile(r"<(?:\w+:)?(\w+)")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*["']?([\w-]*)""")
_SWITCHES = ("bold", "italic", "underline", "superscript", "subscript")
_POSITIONS = ("fs", "textposition", "vertalign")
_OFF = ("false", "0", "off", "none")


@lru_cache(maxsize=1024)
def emphasis_of(name: str) -> Emphasis:
    name = "" if name.startswith(LOCKED_TEXT) else name.lower()
    if element := _ELEMENT.match(name):
        attributes = dict(_ATTRIBUTE.findall(name))
        words = ["link" if element[1] == "a" and "href" in attributes else element[1]]
        # Trados writes <cf bold="True">, and TagEditor <uf fs="Italic">.
        words += (key for key in _SWITCHES if attributes.get(key, "0") not in _OFF)
        words += (attributes.get(key, "") for key in _POSITIONS)
    elif name.startswith("link "):
        words = ["link"]
    else:
        # XLIFF's own types are such as "bold", "x-bold;italic" and "xlf:b".
        words = [re.sub("^(x-|xlf:)", "", word.strip()) for word in re.split("[,;]", name)]
    found = NO_EMPHASIS
    for word in words:
        found |= _WORDS.get(word, NO_EMPHASIS)
    return found
