"""gettext catalogues: a unit for each message, and for each of its plural forms."""

import codecs
import re
from dataclasses import dataclass

from catdesk.formats.declared import declared_language, names_language
from catdesk.formats.po.catalogue import PoEntry, entries, spelled
from catdesk.formats.po.directives import can_be_filled
from catdesk.formats.po.plurals import Plurals, plurals_for
from catdesk.formats.textfile import Splice, TextFile, edited
from catdesk.formats.units import Contents, Reading, Status, Translations, Unit, UnitKind
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

_CHARSET = re.compile(rb'"Content-Type:[^"\n]{0,40}charset=(?!CHARSET|UTF-16)([\w.:-]+)', re.I)
_BARE_HEADER = re.compile(r'(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n])*+(?=")')
_BARE_DOMAIN = re.compile(r'^domain[ \t]++([^"\\\r\n]+)(?=\r|$)', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Catalogue:
    """A parsed PO file."""

    file: TextFile
    text: str
    header: PoEntry | None
    messages: list[PoEntry]

    @staticmethod
    def read(data: bytes, languages: LanguagePair, reading: Reading) -> "_Catalogue":
        declared = _CHARSET.search(data)
        label = declared[1].decode() if declared else None
        file = TextFile.read(data, label, [languages.source, languages.target], reading)
        # Two slips of other programs, which gettext itself refuses, are put right.
        text = _BARE_DOMAIN.sub(r'domain "\1"', file.text)
        if bare := _BARE_HEADER.match(text):
            missing = f'msgid ""{file.line_end}msgstr ""{file.line_end}'
            text = text[: bare.end()] + missing + text[bare.end() :]
        found = list(entries(text, file.encoding))
        header = next((entry for entry in found if entry.is_header), None)
        return _Catalogue(file, text, header, [entry for entry in found if not entry.is_header])

    @property
    def header_text(self) -> str:
        return self.header.targets[0].value if self.header else ""

    def field(self, name: str) -> str:
        found = _field(name).search(self.header_text)
        return found[1].strip() if found else ""

    def plurals(self, language: str | None) -> Plurals:
        own_language = declared_language(self.field("Language"))
        return plurals_for(language, self.field("Plural-Forms"), own_language)


def read(data: bytes, languages: LanguagePair) -> Contents:
    catalogue = _Catalogue.read(data, languages, Reading.LATEST)
    plurals = catalogue.plurals(languages.target or None)
    units = [unit for entry in catalogue.messages for unit in _units(entry, plurals)]
    return Contents(
        [unit for unit in units if unit.source.plain.strip()],
        declared_language(catalogue.field("X-Source-Language")),
        declared_language(catalogue.field("Language")),
    )


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    catalogue = _Catalogue.read(data, languages, translations.reading)
    file, plurals = catalogue.file, catalogue.plurals(languages.target)
    edits = [
        edit
        for entry in catalogue.messages
        for edit in _edits(entry, plurals, translations, file.line_end)
    ]
    fields = {}
    if not names_language(catalogue.field("Language"), languages.target):
        fields["Language"] = languages.target.replace("-", "_")
    if catalogue.field("Plural-Forms") or any(entry.is_plural for entry in catalogue.messages):
        fields["Plural-Forms"] = plurals.header
    declared = _CHARSET.search(data)
    stays = (
        declared is not None
        and (not file.mark or declared[1].upper() == b"UTF-8")
        and all(_holds(file.encoding, edit.text) for edit in edits)
    )
    if not stays:
        fields["Content-Type"] = "text/plain; charset=UTF-8"
    text = edited(catalogue.text, [*_header_edits(catalogue, fields), *edits])
    # Never with a byte order mark, which gettext refuses.
    return text.encode(file.encoding if stays else "utf-8", "replace")


def _holds(encoding: str, text: str) -> bool:
    return codecs.decode(text.encode(encoding, "replace"), encoding) == text


def _field(name: str) -> re.Pattern[str]:
    return re.compile(rf"^{name}:(.*)$", re.MULTILINE | re.IGNORECASE)


def _header_edits(catalogue: _Catalogue, fields: dict[str, str]) -> list[Splice]:
    header, line_end = catalogue.header_text, catalogue.file.line_end
    for name, value in fields.items():
        if found := _field(name).search(header):
            if found[1].strip() != value:
                header = f"{header[: found.start(1)]} {value}{header[found.end() :]}"
        else:
            header = f"{header.rstrip()}\n{name}: {value}\n".lstrip()
    if header == catalogue.header_text:
        return []
    markup = spelled("msgstr", header, line_end)
    if catalogue.header is None:
        return [Splice(0, 0, line_end.join(['msgid ""', markup, "", ""]))]
    return [Splice(catalogue.header.targets[0].start, catalogue.header.targets[0].end, markup)]


def _units(entry: PoEntry, plurals: Plurals) -> list[Unit]:
    notes = [each.text[2:].strip() for each in (*entry.marked("#."), *entry.marked("# "))]
    if previous := " ".join(each.text[2:].strip() for each in entry.marked("#|")):
        notes.append(f"Translated for: {previous}")
    filled = Status.DRAFT if "fuzzy" in entry.flags else Status.CONFIRMED
    units = []
    for form in range(len(plurals.numbers) if entry.is_plural else 1):
        # gettext demands the same line breaks around source and target, so they are not shown.
        target = entry.targets[form].value.strip("\n") if form < len(entry.targets) else ""
        contexts = [entry.value("msgctxt"), plurals.description(form) if entry.is_plural else ""]
        units.append(
            Unit(
                f"{entry.line}/{form}",
                Text.of(_source(entry, plurals, form).strip("\n")),
                whole=True,
                target=Text.of(target),
                status=filled if target else Status.UNTRANSLATED,
                note="\n".join(filter(None, notes)),
                context=" · ".join(filter(None, contexts)),
                kind=UnitKind.STRING,
            )
        )
    return units


def _source(entry: PoEntry, plurals: Plurals, form: int) -> str:
    singular = entry.value("msgid")
    if not entry.is_plural:
        return singular
    is_for_one = len(plurals.numbers) > 1 and 1 in plurals.numbers[form]
    # The Russian form for 1 also serves 21, so "One file" will not do as its source.
    usable = is_for_one and can_be_filled(entry, singular, plurals.is_frequent(form))
    return singular if usable else entry.value("msgid_plural") or singular


def _edits(
    entry: PoEntry, plurals: Plurals, translations: Translations, line_end: str
) -> list[Splice]:
    values = [target.value for target in entry.targets]
    units = _units(entry, plurals)
    changed = entry.is_plural and len(values) != len(units)
    values = [*values, *[""] * len(units)][: len(units)]
    old, statuses = list(values), set()
    for form, unit in enumerate(units):
        new = translations.of(unit.address, unit.source) or unit
        changed |= (new.target, new.status) != (unit.target, unit.status)
        if new.target != unit.target:
            values[form] = _framed(new.target.plain, entry.value("msgid"))
        needs_all = not entry.is_plural or plurals.is_frequent(form)
        usable = values[form] and can_be_filled(entry, values[form], needs_all)
        statuses.add(new.status if usable else Status.DRAFT)
    if not changed:
        return []
    edits = _flag_edits(entry, any(values) and statuses != {Status.CONFIRMED}, line_end)
    if values != old or len(values) != len(entry.targets):
        keywords = (
            f"msgstr[{form}]" if entry.is_plural else "msgstr" for form in range(len(units))
        )
        rows = (spelled(*pair, line_end) for pair in zip(keywords, values, strict=True))
        edits.append(Splice(entry.targets[0].start, entry.targets[-1].end, line_end.join(rows)))
    return edits


def _framed(target: str, source: str) -> str:
    """The target with the line breaks that the source starts and ends with."""
    words = target.replace("\0", "").replace("\x04", "").strip("\n")
    before, _, after = source.partition(source.strip("\n") or source)
    return f"{before}{words}{after}" if words else ""


def _flag_edits(entry: PoEntry, fuzzy: bool, line_end: str) -> list[Splice]:
    if fuzzy == ("fuzzy" in entry.flags):
        return []
    flags = ["fuzzy"] * fuzzy + [flag for flag in entry.flags if flag != "fuzzy"]
    previous = entry.marked("#|")
    gone = entry.marked("#,") + ([] if fuzzy else previous)
    first_field = min(field.start for field in entry.fields.values())
    place = next((each.start for each in (*entry.marked("#,"), *previous)), first_field)
    added = f"#, {', '.join(flags)}{line_end}" if flags else ""
    return [Splice(place, place, added), *(Splice(each.start, each.end, "") for each in gone)]
