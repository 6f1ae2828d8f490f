"""Files that cannot be translated get a message that names the file and the cause."""

import random
import struct

import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.office import package
from catdesk.formats.registry import read_document
from catdesk.formats.review_table.reading import read_review_table
from catdesk.formats.review_table.rows import ReviewRow
from catdesk.formats.review_table.writing import write_review_table
from catdesk.formats.units import Status
from catdesk.formats.xliff.review import ReviewSegment, read_review, write_review
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.contract import damage_bytes
from tests.formats.office import excel_samples, odt_samples
from tests.formats.office.packages import damage_package, unzipped, zipped
from tests.formats.office.word_samples import MAIN, docx, p, r

WORD = docx(p(r("Boat")))
COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
UNIT = "<xliff><file><body><trans-unit><source>{}</source></trans-unit></body></file></xliff>"


def claiming(size):
    """A Word file whose directory says that one part unpacks to that many bytes."""
    field = WORD.rindex(b"PK\1\2") + 24
    return WORD[:field] + struct.pack("<I", size) + WORD[field + 4 :]


CASES = {
    "a.pdf": (b"%PDF-1.7", "PDF files cannot be translated in place"),
    "pdf.docx": (b"%PDF-1.7", "It is a .pdf file, whatever its name says"),
    "rtf.txt": (rb"{\rtf1 Boat}", "It is a .rtf file"),
    "a.doc": (COMPOUND, "Word's old format. Save it as .docx"),
    "old.docx": (COMPOUND, "old format"),
    "a.qxp": (b"x", "not supported. Save it as one of .txt, .docx"),
    "~$a.docx": (bytes(162), "lock file"),
    "secret.xlsx": (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    "secret.odt": (odt_samples.odt("", entry="<manifest:encryption-data/>"), "password"),
    "cut.docx": (WORD[: len(WORD) // 2], "damaged or incomplete"),
    "sheet.docx": (excel_samples.workbook_of("Boat"), "not a Word document"),
    "blank.docx": (docx(p()), "no text to translate"),
    "huge.docx": (claiming(2_100_000_000), "more than 2,000 MB"),
    "deep.docx": (docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "depth"),
    "deep.xlf": (UNIT.format("<g>" * 300 + "</g>" * 300).encode(), "nested more than 200"),
    "tags.html": (b"a<img>" * 20_002, "more than 20,000 formatting tags"),
    "page.xlf": (b"<html/>", "not XLIFF"),
    "word.txt": (WORD, "not a text file"),
    "latin.xlf": (UNIT.format("é").encode("latin-1"), "encoding that it declares"),
    "prose.srt": (b"Just words", "no subtitles"),
    "subrip.vtt": (b"1\n00:00:01,000 --> 00:00:02,000\nOne", "rename it to .srt"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_refusal_names_the_file_and_the_cause(name):
    data, cause = CASES[name]
    with pytest.raises(CatdeskError) as refusal:
        read_document(name, data)
    assert str(refusal.value).startswith(f"{name}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(("limit", "cause"), [("MAX_PARTS", "parts"), ("MAX_XML_BYTES", "unpack")])
def test_a_package_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(package, limit, 3)
    with pytest.raises(CatdeskError, match=cause):
        read_document("a.docx", WORD)


def test_entities_never_read_a_file(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("private")
    doctype = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{private.as_uri()}">]>'.encode()
    parts = unzipped(docx(p(r("Boat &e;"))))
    documents = {
        "a.docx": zipped(parts | {MAIN: doctype + parts[MAIN]}),
        "a.xlf": doctype + UNIT.format("Boat &e;").encode(),
    }
    for name, data in documents.items():
        with pytest.raises(CatdeskError, match="entit"):
            read_document(name, data)
    (unit,) = read_document("a.xhtml", b'<?xml version="1.0"?>%s<p>A &e; b</p>' % doctype).units
    assert str(unit.source) == "A <1/> b"


def test_a_damaged_review_is_read_or_refused():
    text, languages = Text.from_markup("A <1>red</1> boat<2/>"), LanguagePair("en", "de")
    table = write_review_table("p", "", languages, [ReviewRow(n, text, text) for n in (1, 2)])
    xliff = write_review("p", languages, [ReviewSegment(1, "a", text, text, Status.DRAFT)])
    for read, data, damage in (
        (read_review_table, table, damage_package),
        (read_review, xliff, damage_bytes),
    ):
        outcomes = set()
        for seed in range(200):
            try:
                outcomes.add(bool(read(damage(data, random.Random(seed)))))
            except CatdeskError:
                outcomes.add(False)
        assert outcomes == {True, False}
