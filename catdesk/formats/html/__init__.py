"""HTML and XHTML. Only text, translatable attributes, language and direction are changed."""

import re
from collections.abc import Iterator

from catdesk.formats.declared import names_language
from catdesk.formats.html.scanner import HtmlSyntax, passages_of
from catdesk.formats.html.tokens import TokenKind, tokens
from catdesk.formats.passages import Passage, contents, translated
from catdesk.formats.starttags import attribute_edits
from catdesk.formats.textfile import Splice, TextFile
from catdesk.formats.units import Contents, Translations
from catdesk.text.languages import LanguagePair, base_language, is_right_to_left

_HEAD = 8192  # bytes in which a page declares what it is
_CHARSET = re.compile(
    rb"""<!--.*?-->|<(?:meta\s[^>]{0,200}?charset|\?xml\s[^>]{0,100}?encoding)"""
    rb"""\s*=\s*["']?([\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)
# Browsers read these labels as the wider encodings, and pages rely on that.
_AS_BROWSERS = {
    **dict.fromkeys(("utf-16", "unicode"), "utf-8"),
    "gb2312": "gbk",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
}
_BEYOND_LATIN_1 = re.compile(rb"[\x80-\x9f]")
_XHTML = re.compile(r"<\?xml\s|DTD XHTML|<html[^>]{1,200}www\.w3\.org/1999/xhtml")


def read(data: bytes, languages: LanguagePair) -> Contents:
    return contents(_passages(TextFile.read(data, _declared(data), [languages.source])))


def write(data: bytes, translations: Translations, languages: LanguagePair) -> bytes:
    declared = _declared(data)
    file = TextFile.read(data, declared, [languages.source], translations.reading)
    text = translated(file.text, _passages(file), translations, _language(file.text, languages))
    if declared or file.is_unicode or text.isascii():
        return file.encoded_with_references(text)
    # The mark tells a browser the encoding of a page that does not declare one.
    return text.encode("utf-8-sig")


def _declared(data: bytes) -> str | None:
    label = next(filter(None, _CHARSET.findall(data[:_HEAD])), b"").decode().lower()
    # Other programs do not widen these two, so a page that keeps within them goes on doing so.
    if (label in ("iso-8859-1", "latin1") and _BEYOND_LATIN_1.search(data)) or (
        label in ("us-ascii", "ascii") and not data.isascii()
    ):
        return "cp1252"
    return _AS_BROWSERS.get(label, label) or None


def _passages(file: TextFile) -> list[Passage]:
    xml = _XHTML.search(file.text, 0, _HEAD) is not None
    return passages_of(file.text, HtmlSyntax(xml, file.line_end, file.reading))


def _language(text: str, languages: LanguagePair) -> Iterator[Splice]:
    """Set the root's language and direction, and those of whatever repeats the source's."""
    source, target = languages.source, languages.target
    direction = "rtl" if is_right_to_left(target) else "ltr"
    turns = is_right_to_left(source) != is_right_to_left(target)
    for token in tokens(text):
        if token.kind is not TokenKind.START:
            continue
        old, is_root = token.attributes(), token.name == "html"
        new: dict[str, str] = {
            name: target
            for name in ("lang", "xml:lang")
            if name in old and (is_root or base_language(old[name]) == base_language(source))
        }
        if is_root:
            new = new or {"lang": target}
            if old.get("dir", "ltr").lower() != direction:
                new["dir"] = direction
        elif turns and (new or token.name == "body") and old.get("dir", "auto").lower() != "auto":
            new["dir"] = direction
        meta = (old.get("http-equiv") or old.get("name", "")).lower()
        if token.name == "meta" and meta == "content-language":
            new["content"] = target
        changed = {
            name: value
            for name, value in new.items()
            if name == "dir" or not names_language(old.get(name, ""), value)
        }
        for edit in attribute_edits(token.raw, changed) if changed else ():
            yield Splice(token.start + edit.start, token.start + edit.end, edit.text)
