"""One walk over a document serves both reading and writing: it yields passages."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from catdesk.formats.office.package import Package
from catdesk.formats.office.scripts import Locale
from catdesk.formats.textfile import printable
from catdesk.formats.units import Contents, Translations, Unit, UnitKind
from catdesk.formats.xml import Element
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
BRANCHES = (f"{_COMPATIBILITY}Choice", f"{_COMPATIBILITY}Fallback")


@dataclass(frozen=True, slots=True)
class OfficePassage:
    """A unit's place in a package."""

    part: str
    place: object
    """Unique in the part."""
    context: str
    source: Text
    put: Callable[[Text, Locale], None]
    tag_names: Mapping[int, str] = field(default_factory=dict)
    has_language: bool = False
    """If not, a target that equals the source leaves the part untouched."""
    copy_of: str = ""
    """The address of an earlier passage whose translation it takes."""
    lock: str = ""
    """Why it should stay as it is, for the translator."""
    kind: UnitKind = UnitKind.TEXT

    @property
    def address(self) -> str:
        return self.copy_of or f"{self.part}#{self.place}"


def plain_passage(
    part: str, place: object, context: str, element: Element, attribute: str | None = None
) -> list[OfficePassage]:
    """For an element's text or an attribute, which can hold no formatting."""

    def put(target: Text, locale: Locale) -> None:
        if attribute:
            element.set(attribute, target.plain)
        else:
            element.text = target.plain

    text = (element.get(attribute) if attribute else element.text) or ""
    return [OfficePassage(part, place, context, Text.of(text), put)] if has_words(text) else []


class RepeatedText:
    """Finds the original of text that a file stores twice, so that it is translated once."""

    def __init__(self) -> None:
        self._addresses: dict[tuple[Hashable, Text], list[str]] = defaultdict(list)
        self._taken: Counter[tuple[Hashable, Text]] = Counter()

    def original(self, scope: Hashable, passage: OfficePassage) -> OfficePassage:
        self._addresses[scope, passage.source].append(passage.address)
        return passage

    def copy(self, scope: Hashable, branch: Hashable, passage: OfficePassage) -> OfficePassage:
        """The nth passage with some text in a branch copies the nth original with that text."""
        addresses = self._addresses.get((scope, passage.source))
        if not addresses:
            return passage
        index = self._taken[branch, passage.source] % len(addresses)
        self._taken[branch, passage.source] += 1
        return replace(passage, copy_of=addresses[index])

    def once(self, scope: Hashable, passage: OfficePassage) -> OfficePassage:
        """Only the first passage with some text is an original."""
        passage = self.copy(scope, scope, passage)
        return passage if passage.copy_of else self.original(scope, passage)

    def among_alternatives(self, element: Element, passage: OfficePassage) -> OfficePassage:
        """For text boxes and shapes that are stored again for older programs."""
        branches = list(element.iterancestors(*BRANCHES))
        if element.tag in BRANCHES:
            branches.insert(0, element)
        for branch in branches:
            if next(branch.itersiblings(*BRANCHES, preceding=True), None) is not None:
                passage = self.copy(branch.getparent(), branch, passage)
                if passage.copy_of:
                    return passage
        for branch in branches:
            self.original(branch.getparent(), passage)
        return passage


def contents_of(passages: Iterable[OfficePassage]) -> Contents:
    originals = (passage for passage in passages if not passage.copy_of)
    return Contents(
        [
            Unit(
                p.address,
                p.source,
                p.tag_names,
                context=p.context,
                kind=p.kind,
                locked=bool(p.lock),
                note=p.lock,
            )
            for p in originals
        ]
    )


def translate(
    package: Package, passages: Iterable[OfficePassage], translations: Translations, locale: Locale
) -> bool:
    """Put the translations in, and say whether there was any."""
    translated = False
    for passage in passages:
        translation = translations.of(passage.address, passage.source)
        if translation is None or not translation.target:
            continue
        translated = True
        if passage.has_language or translation.target != passage.source:
            passage.put(Text(printable(translation.target.coded)), locale)
            package.touch(passage.part)
    return translated
