"""HTML and ICU syntax inside the strings of PO and XLIFF files, shown as tags.

This is a layer over those formats, which read and write the strings as they stand. A string stays
literal where the file's own translation has other syntax, so that nothing of that is lost.
"""

from dataclasses import replace

from catdesk.formats.embedded.strings import TaggedString, tagged_pair
from catdesk.formats.units import Translation, Translations, Unit
from catdesk.text.tagged import Text


def with_tags(unit: Unit, language: str) -> Unit:
    pair = tagged_pair(unit.source, unit.target, language) if unit.whole else None
    if pair is None:
        return unit
    string, target = pair
    names = {**unit.tag_names, **string.inline.tag_names}
    draft = target.spaced if unit.draft and unit.draft == unit.target.spaced else ""
    return replace(
        unit, source=string.text, target=target, tag_names=names, literal=unit, draft=draft
    )


class LiteralTranslations(Translations):
    """Translations as a format needs them, whether their project holds them with tags or not."""

    def __init__(self, stored: Translations, language: str) -> None:
        super().__init__({}, stored.reading)
        self._stored, self._language = stored, language

    def of(self, address: str, source: Text) -> Translation | None:
        if translation := self._stored.of(address, source):
            return translation
        for language in (self._language, ""):
            string = TaggedString.of(source, language)
            if string and (translation := self._stored.of(address, string.text)):
                return replace(
                    translation, source=source, target=string.literal(translation.target)
                )
        return None
