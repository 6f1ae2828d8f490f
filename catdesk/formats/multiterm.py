"""MultiTerm's XML export. The owner of a termbase names its fields, in any language."""

from catdesk.formats.tbx import Concept, Designation, Fields, field_text
from catdesk.formats.xml import Element


def multiterm_concepts(root: Element) -> list[Concept]:
    return [
        Concept(
            tuple(
                # The code can be missing; the type is a label, mostly the language's name.
                Designation(
                    language.get("lang") or language.get("type", ""), text, _fields(group, section)
                )
                for section in entry.iterchildren("languageGrp")
                for language in section.findall("language")[:1]
                for group in section.iterchildren("termGrp")
                for text in filter(None, map(field_text, group.iterchildren("term")))
            ),
            _fields(entry),
        )
        for entry in root.iterchildren("conceptGrp")
    ]


def _fields(*levels: Element) -> Fields:
    """Not those within a field, such as the status or source of a definition."""
    found = (each for level in levels for each in level.iterfind("descripGrp/descrip"))
    return tuple((each.get("type", ""), field_text(each)) for each in found)
