"""The space between two sentences, which is the target language's and not the source's."""

import regex

from catdesk.text.languages import base_language
from catdesk.text.tagged import TagKind, Text

_UNSPACED_LANGUAGES = {"cmn", "hak", "ja", "lzh", "nan", "wuu", "yue", "zh"}
_WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\u30fc\uff01-\uff65]")
_SPACES = " \u00a0\u3000"


def sentence_gap(
    before: tuple[Text, Text], gap: Text, after: tuple[Text, Text], language: str
) -> Text:
    """What goes between two targets, each given as (source, target), for the source's `gap`.

    Its tags stay. So does a gap with a line break, tab or list mark, or amid untranslated text.
    """
    spaces = gap.plain
    if spaces.strip(_SPACES) or (before[0] == before[1] and after[0] == after[1]):
        return gap
    left, right = before[1].plain[-2:], after[1].plain[:2]
    if not (left and right):
        return gap
    tags = gap.tags
    unspaced = base_language(language) in _UNSPACED_LANGUAGES
    if unspaced and _WIDE.search(left + right):
        return Text.join(tags)
    if spaces:
        return Text(gap.coded.replace("\u3000", " "))
    # Where a source with spaces has none, the translator has split a word.
    was_unspaced = _WIDE.search(before[0].plain[-4:] + after[0].plain[:4])
    is_spaced = left[-1].isspace() or right[0].isspace() or right[0] in ",.;:!?)"
    if unspaced or is_spaced or not (was_unspaced or before[0].plain[-1:] in "।။។።?!"):
        return gap
    at = next((n for n, tag in enumerate(tags) if tag.kind is TagKind.OPEN), len(tags))
    return Text.of(*tags[:at], " ", *tags[at:])
