"""XLIFF 1.0 to 2.x, with four tools' dialects, changed in place."""

from collections.abc import Iterator
from dataclasses import replace

from catdesk.formats.declared import declared_language, names_language
from catdesk.formats.units import Contents, FormatError, Reading, Translations
from catdesk.formats.xliff.kinds import unit_kinds
from catdesk.formats.xliff.tree import Changes, Node, parse
from catdesk.formats.xliff.version1 import TransUnit, trans_units
from catdesk.formats.xliff.version2 import UnitElement, unit_elements
from catdesk.text.languages import LanguagePair, base_language, is_right_to_left


def read(data: bytes, languages: LanguagePair) -> Contents:
    _, root = parse(data)
    found, kinds = list(elements(root)), unit_kinds(root)
    units = [replace(unit, kind=kinds[each.node]) for each in found for unit in each.units]
    if _is_version_2(root):
        return Contents(units, _language([root], "srcLang"), _language([root], "trgLang"))
    files = root.children("file")
    return Contents(units, _language(files, "source-language"), _language(files, "target-language"))


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    file, root = parse(data)
    changes = Changes()
    found = list(elements(root, translations.reading))
    for element in found:
        element.write(translations, changes, languages.target)
    if _set_language(root, languages.target, changes):
        for element in found:
            for holder in (element.node, *element.node.children("segment", "ignorable")):
                if (target := holder.child("target")) and target.get("xml:lang"):
                    changes.set(target, {"xml:lang": languages.target})
    return file.encoded_with_references(changes.applied_to(file.text))


def elements(root: Node, reading: Reading = Reading.LATEST) -> Iterator[TransUnit | UnitElement]:
    if root.local != "xliff":
        raise FormatError(
            f"This is XML, but not XLIFF: it starts with <{root.name}>. Is it the right file?"
        )
    return unit_elements(root) if _is_version_2(root) else trans_units(root, reading)


def _is_version_2(root: Node) -> bool:
    return root.get("version").startswith("2") or "srcLang" in root.attributes


def _language(nodes: list[Node], attribute: str) -> str | None:
    codes = [code for node in nodes if (code := declared_language(node.get(attribute)))]
    if len(set(map(base_language, codes))) > 1:
        raise FormatError(
            f"Its parts differ in {attribute} ({', '.join(dict.fromkeys(codes))}). "
            "Ask for one file for each language pair."
        )
    return codes[0] if codes else None


def _set_language(root: Node, language: str, changes: Changes) -> bool:
    """Whether the file named another language, or none."""
    files = root.children("file")
    holders, attribute = ([root], "trgLang") if _is_version_2(root) else (files, "target-language")
    others = [node for node in holders if not names_language(node.get(attribute), language)]
    for node in others:
        changes.set(node, {attribute: language})
    if others and _is_version_2(root):
        for file in files:
            if is_right_to_left(language) or file.get("trgDir"):
                changes.set(file, {"trgDir": "rtl" if is_right_to_left(language) else "ltr"})
    return bool(others)
