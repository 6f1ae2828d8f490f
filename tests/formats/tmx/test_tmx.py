import tracemalloc
from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from catdesk.errors import CatdeskError
from catdesk.formats.tmx.controls import ControlFilter
from catdesk.formats.tmx.reader import TmxReader
from catdesk.formats.tmx.unit import Context, TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.memories import unit
from tests.projects import EN_DE

# With the number of units that have both languages, counted in the file itself.
SHARED = [
    ("okapi-ImportTest1A", "en", "fr", 2),
    ("okapi-ImportTest1C", "en-US", "ja", 3),
    ("okapi-ImportTest1L", "en", "fr", 1),
    ("okapi-ImportTest2A", "en", "fr", 7),
    ("okapi-ImportTest2C", "en", "fr", 1),
    ("okapi-html_test", "en", "fr", 11),
    ("okapi-sample14b", "de", "en", 25),
    ("okapi-sampleTMX2", "en", "fr-CA", 2),
    ("omegat-ImportTest1G", "en-US", "en-GB", 3),
    ("omegat-ImportTest1K", "de", "en", 1),
    ("omegat-en-US_en-GB_fr_sr", "en-GB", "sr", 1),
    ("omegat-test-SMP", "en", "be", 1),
    ("omegat-test-match-stat-en-ca11", "en", "ca", 259),
    ("omegat-test-multiple-tuv", "en", "es", 2),
]


def tmx(*units, header="", declared="UTF-8"):
    return (
        f'<?xml version="1.0" encoding="{declared}"?><tmx version="1.4"><header {header}/>'
        f"<body>{''.join(units)}</body></tmx>"
    )


def tu(**segs):
    variants = (f'<tuv xml:lang="{code}"><seg>{seg}</seg></tuv>' for code, seg in segs.items())
    return f"<tu>{''.join(variants)}</tu>"


@pytest.fixture
def read(tmp_path):
    def read(content, languages=EN_DE, encoding="utf-8"):
        path = tmp_path / "given.tmx"
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return [(str(each.source), str(each.target)) for each in TmxReader(path, languages)]

    return read


@pytest.mark.parametrize(("name", "source", "target", "count"), SHARED)
def test_other_tools_files_are_read_and_survive_an_export(
    shared, tmp_path, name, source, target, count
):
    languages = LanguagePair(source, target)
    units = list(TmxReader(shared / "formats" / "tmx" / f"{name}.tmx", languages))
    assert len(units) == count
    write_tmx(tmp_path / "out.tmx", languages, units)
    assert list(TmxReader(tmp_path / "out.tmx", languages)) == units


def test_tags_that_change_places_keep_their_identity(shared):
    path = shared / "formats" / "tmx" / "okapi-ImportTest2A.tmx"
    first = next(iter(TmxReader(path, LanguagePair("en", "fr"))))
    assert str(first.source) == "The big <1>black</1> <2>cat</2> sleeps."
    assert str(first.target) == "Le gros <2>chat</2> <1>noir</1> dors."


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "utf-8"),
        ("utf-16", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("utf-16", "UTF-8"),
        ("utf-8", "utf-16"),
        ("cp1252", "windows-1252"),
    ],
)
def test_every_encoding_gives_the_same_text_despite_control_characters(read, encoding, declared):
    content = tmx(tu(en="E&#x1E;mail&#11;size\x01€", de="Größe"), declared=declared)
    assert read(content, encoding=encoding) == [("E‑mail\nsize €", "Größe")]


@given(st.integers(1, 12), st.sampled_from(["utf-8", "utf-16"]))
def test_a_reference_cut_by_a_read_is_still_filtered(size, encoding):
    source = ControlFilter(BytesIO("<a>&#x001F;𝐀&amp;&#2;&#10;</a>&".encode(encoding)))
    filtered = b"".join(iter(lambda: source.read(size), b""))
    assert filtered.decode() == "<a>&#xAD;𝐀&amp; &#10;</a>&"


@pytest.mark.parametrize(
    ("wanted", "target"), [("fr-CA", "char"), ("fr-BE", "auto"), ("fr", "auto")]
)
def test_the_very_region_is_preferred_and_then_none(read, wanted, target):
    content = tmx(tu(**{"EN-US": "car", "FR-FR": "voiture", "fr_CA": "char", "FR": "auto"}))
    assert read(content, LanguagePair("en", wanted)) == [("car", target)]


def test_another_script_is_another_language(read):
    with pytest.raises(CatdeskError, match="Its languages are: en, zh-TW"):
        read(tmx(tu(**{"en": "car", "zh-TW": "車"})), LanguagePair("en", "zh-CN"))


def test_units_that_lack_a_side_are_counted(tmp_path):
    path = tmp_path / "gaps.tmx"
    path.write_text(tmx(tu(en="a", de="b"), tu(en="c", fr="d"), tu(en="e", de=" ")), "utf-8")
    reader = TmxReader(path, EN_DE)
    assert (len(list(reader)), reader.skipped) == (1, 2)


def test_omegats_tags_written_as_text_become_tags(read):
    pair = tu(en="&lt;f0>Go&lt;/f0>&lt;x1/>", de="&lt;x1/>&lt;f0>Los&lt;/f0>")
    assert read(tmx(pair, header='creationtool="OmegaT"')) == [("<1>Go</1><2/>", "<2/><1>Los</1>")]
    assert read(tmx(pair))[0][0] == "<f0>Go</f0><x1/>"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a TMX file"),
        (b"source,target\n", "not a TMX file"),
        (b"<xliff/>", "not a TMX file"),
        (tmx(tu(en="a", de="b"))[:-20], "damaged"),
        ("<tmx>".encode("utf-16") + b"\x00\xd8a\x00", "damaged"),
        (tmx(tu(en="<hi>" * 300 + "a" + "</hi>" * 300, de="b")), "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name(read, content, message):
    with pytest.raises(CatdeskError, match=f"given.tmx.*{message}"):
        read(content)


def test_an_entity_never_reads_a_file(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><tmx '
    with pytest.raises(CatdeskError, match="entity &e;"):
        read(tmx(tu(en="&e;", de="b")).replace("<tmx ", doctype))


def test_a_long_file_is_streamed_with_progress(tmp_path):
    path = tmp_path / "long.tmx"
    write_tmx(path, EN_DE, (unit(f"{n} {'word ' * 200}", "Wort") for n in range(3000)))
    reports = []
    tracemalloc.start()
    count = sum(1 for _ in TmxReader(path, EN_DE, lambda *report: reports.append(report)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = path.stat().st_size
    assert count == 3000
    assert peak < size / 2
    assert len(reports) > 3
    assert reports == sorted(reports)
    assert reports[-1] == (size, size)


words = st.text("ab <>&\"'\n\r\t\u00a0é𝐀", max_size=6).map(lambda text: f"x{text}")


@given(st.lists(words, min_size=7, max_size=7))
def test_what_is_written_is_read_back(tmp_path, parts):
    a, b, c, d, note, before, author = parts
    written = TranslationUnit(
        Text.from_markup(f"{a}<1>{b}<2/></1> "),
        Text.from_markup(f" <2/>{c}<1>{d}</1>"),
        Context(before, ""),
        origin="job.docx",
        author=author,
        changed="2024-02-29T23:59:01Z",
        note=note,
    )
    (tmp_path / "out.tmx").unlink(missing_ok=True)
    write_tmx(tmp_path / "out.tmx", EN_DE, [written, replace(written, context=Context())])
    assert list(TmxReader(tmp_path / "out.tmx", EN_DE)) == [
        written,
        replace(written, context=Context()),
    ]


def test_the_header_has_what_tmx_requires(tmp_path):
    write_tmx(tmp_path / "out.tmx", EN_DE, [unit("a", "b")])
    header = etree.parse(tmp_path / "out.tmx").find("header")
    required = "creationtool creationtoolversion segtype o-tmf adminlang srclang datatype"
    assert set(header.attrib) == set(required.split())


def test_a_file_of_another_kind_is_never_written_over(tmp_path):
    (tmp_path / "job.docx").write_text("the client's")
    with pytest.raises(CatdeskError, match="already exists"):
        write_tmx(tmp_path / "job.docx", EN_DE, [])
    assert (tmp_path / "job.docx").read_text() == "the client's"


DAMAGE = {
    "ampersand": tu(en="Salt & pepper", de="x"),
    "entity": tu(en="&copy; us", de="x"),
    "surrogate": tu(en="&#xD83D;", de="x"),
    "less than": tu(en="a < b", de="x"),
    "markup": tu(en="one<br>two", de="x"),
    "stray end": tu(en="one</b>", de="x"),
    "no end": tu(en="a", de="x").removesuffix("</tu>"),
    "no start": tu(en="a", de="x").removeprefix("<tu>"),
    "quote": tu(en="a", de="x").replace("<tu>", '<tu changeid="me>'),
    "comment": tu(en="a <!-- b", de="x"),
    "bytes": tu(en="\udce9", de="x"),
    "null": tu(en="a\0b", de="x"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("gap", ["", "\r\n"])
@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_costs_only_the_unit_that_has_it(tmp_path, kind, gap, encoding):
    sound = [tu(en=f"R&amp;D &lt;{n}", de=f"F&#38;E {n}") for n in range(3)]
    units = [DAMAGE[kind], sound[0], DAMAGE[kind], *sound[1:], DAMAGE[kind]]
    path = tmp_path / "given.tmx"
    path.write_bytes(tmx(*(gap + each for each in units)).encode(encoding, "surrogatepass"))
    reader = TmxReader(path, EN_DE, salvage=True)
    found = [(each.source.plain, each.target.plain) for each in reader]
    assert found == [(f"R&D <{n}", f"F&E {n}") for n in range(3)]
    places = [(each.number, each.line) for each in reader.damaged]
    assert places == [(n, n + 1 if gap else 1) for n in (1, 3, 6)]
    with pytest.raises(CatdeskError, match="damaged at unit 1"):
        list(TmxReader(path, EN_DE))


def test_more_damaged_units_than_the_parser_logs_are_all_found(tmp_path):
    path = tmp_path / "given.tmx"
    path.write_text(tmx(*[DAMAGE["entity"], tu(en="a", de="b")] * 150), "utf-8")
    reader = TmxReader(path, EN_DE, salvage=True)
    assert (len(list(reader)), len(reader.damaged)) == (150, 150)


@pytest.mark.parametrize(
    "content",
    [
        "\n \n" + tmx(tu(en="A &amp; é", de="b"), declared="windows-1252"),
        tmx(tu(en="A &amp; é", de="b"), header='o-tmf="Q&A"', declared="windows-1252"),
        tmx(f"<!-- {tu(en='c', de='d') * 2} -->", tu(en="A &amp; é", de="b"), declared="latin1"),
        tmx(tu(en="A &amp; é", de="b"), declared="latin1") + "\0junk",
    ],
)
def test_what_lies_outside_the_units_costs_none(read, content):
    assert read(content, encoding="cp1252") == [("A & é", "b")]
