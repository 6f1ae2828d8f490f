"""The attributes of an HTML or XML start tag, read and changed where they stand."""

import re
from collections.abc import Mapping
from html import escape

from catdesk.formats.textfile import Splice, edited

ATTRIBUTE = (
    r"""(?:(?<!\s)\s++)?(?P<attribute>[^\s/>][^\s/>=]*+)"""
    r"""(?:\s*+=\s*+(?:"(?P<double>[^"]*+)"?|'(?P<single>[^']*+)'?|(?P<bare>[^\s>]*+)))?"""
)
_ATTRIBUTE = re.compile(ATTRIBUTE)
_NAME_END = re.compile(r"[\s/>]")


def attributes_of(tag: str) -> list[re.Match[str]]:
    """A match for each attribute. Its last group is the value, or the name if it has none."""
    return list(_ATTRIBUTE.finditer(tag, len(_NAME_END.split(tag, 1)[0])))


def attribute_edits(tag: str, values: Mapping[str, str | None]) -> list[Splice]:
    """What sets each attribute to its value, or removes it for None."""
    missing = {name.lower(): (name, value) for name, value in values.items()}
    edits = []
    end = len(_NAME_END.split(tag, 1)[0])
    for found in attributes_of(tag):
        end = found.end()
        if found["attribute"].lower() not in missing:
            continue
        _, value = missing.pop(found["attribute"].lower())
        if value is None:
            edits.append(Splice(*found.span(), ""))
        elif found.lastgroup in ("double", "single"):
            edits.append(Splice(*found.span(found.lastgroup), escape(value)))
        else:
            edits.append(Splice(found.end("attribute"), end, f'="{escape(value)}"'))
    added = "".join(f' {name}="{escape(value)}"' for name, value in missing.values() if value)
    return [*edits, Splice(end, end, added)] if added else edits


def with_attributes(tag: str, values: Mapping[str, str | None]) -> str:
    return edited(tag, attribute_edits(tag, values))
