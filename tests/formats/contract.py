"""What a format supplies to the contract suite, and the targets that the suite writes.

Each module in `subjects/` has a list SUBJECTS. Its oracles look at a file's bytes without any
code of catdesk's, so that a reader and a writer that agree on a mistake are still caught.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from catdesk.formats.registry import read_document, write_document
from catdesk.formats.units import Status, Translation, Translations, Unit
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import TagKind, Text

ACCENTS = str.maketrans("aeiou", "áéíóú")
MARKUP_LIKE = ("a < b", "&amp;", "<b>", "]]>", '"q"', "it's", "\\n", "*x*", "%s", "{0}", "_x0041_")
OTHER_SCRIPTS = ("größer", "日本語", "עברית", "😀")
AWKWARD = ("\n", "\t", "  ", "\n\n", "\r", "\u00a0", "\x00", "\x0b", "\x1b", "\ufffe", "-->", "# ")


def damage_bytes(data: bytes, chance: random.Random) -> bytes:
    """The data with a few stretches overwritten, cut, repeated or moved."""
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((1, 1, 2, 8, 60))
        elsewhere = chance.randrange(len(data) + 1)
        middles = (b"", chance.randbytes(1), data[start:end] * 2, data[elsewhere : elsewhere + 20])
        data = (
            data[:start] + chance.choice(middles) + (data[end:] if chance.random() < 0.95 else b"")
        )
    return data


@dataclass(frozen=True)
class Subject:
    fixtures: Mapping[str, Callable[[], bytes]]
    """Our own documents, by file name. These are also the ones that are fuzzed."""
    shared: Sequence[str]
    """Patterns under the shared data folder, such as formats/docx/*."""
    texts: Callable[[bytes], list[str]]
    """All visible, translatable text, in order; of a bilingual file, the unlocked targets."""
    skeleton: Callable[[bytes], object]
    """Everything but that text, and the language, direction, status and plural headers."""
    validate: Callable[[bytes], None]
    """Raises unless the file is valid."""
    sources: Callable[[bytes], list[str]] | None = None
    """Of a bilingual original, what `texts` must give once the source has been copied."""
    damage: Callable[[bytes, random.Random], bytes] = damage_bytes


def exported(name: str, data: bytes, target_of: Callable[[Unit], Text], to: str = "de") -> bytes:
    """The document with every unlocked unit translated. A bilingual file keeps its languages."""
    contents = read_document(name, data, to)
    translations = {
        unit.address: Translation(unit.source, target_of(unit), Status.CONFIRMED)
        for unit in contents.units
        if not unit.locked
    }
    languages = LanguagePair(contents.source_language or "en", contents.target_language or to)
    return write_document(name, data, Translations(translations), languages)


def accented(unit: Unit) -> Text:
    """Pseudo-translation that spares nothing, so that an oracle can predict it."""
    return Text(unit.source.coded.translate(ACCENTS))


class RandomTargets:
    """Targets of new words, with the source's tags in any order that a writer may be given."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self.phrases: list[str] = []
        """Each is unique, and must be found in the export exactly as it was written."""

    def __call__(self, unit: Unit) -> Text:
        if unit.context == "Sheet name":  # Excel allows few characters there.
            return Text.of(f"{unit.source.plain[:9]} {self._chance.choice(OTHER_SCRIPTS)}")
        chance = self._chance
        tags = [tag for tag in unit.source.tags if tag.kind is not TagKind.CLOSE]
        chance.shuffle(tags)
        parts, closers = [self._words()], []
        for tag in tags:
            parts.append(tag)
            if tag.kind is TagKind.OPEN:
                closers.append(tag.partner)
            if chance.random() < 0.7:
                parts.append(self._words())
            while closers and chance.random() < 0.6:
                parts += [closers.pop(), self._words() if chance.random() < 0.5 else ""]
        parts += reversed(closers)
        for tag in tags:
            if tag.kind is TagKind.OPEN and not unit.whole and chance.random() < 0.2:
                parts += [tag, self._words(), tag.partner]
        return Text.join(parts)

    def _words(self) -> str:
        chance, number = self._chance, len(self.phrases)
        middle = chance.choice(("", "", " ", *MARKUP_LIKE, *OTHER_SCRIPTS))
        self.phrases.append(f"w{number}x{middle}y")
        return self.phrases[-1] + chance.choice(("", " ", " ", chance.choice(AWKWARD)))
