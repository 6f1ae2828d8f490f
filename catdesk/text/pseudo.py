"""Pseudo-translation, which shows in an export whether any text was missed."""

from catdesk.text.placeholders import protected_spans
from catdesk.text.tagged import Text

_ACCENTS = str.maketrans("aeiou", "áéíóú")


def pseudo(text: Text) -> Text:
    """With a e i o u turned into á é í ó ú. Tags, placeholders, URLs and code stay as they are."""
    accented = list(text.coded.translate(_ACCENTS))
    for span in protected_spans(text.plain):
        start, end = text.span_of_plain(*span)
        accented[start:end] = text.coded[start:end]
    return Text("".join(accented))
