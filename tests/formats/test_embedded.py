"""HTML and ICU syntax inside the strings of PO and XLIFF files."""

import random
from dataclasses import replace
from xml.sax.saxutils import escape

import pytest

from catdesk.formats.embedded.strings import TaggedString
from catdesk.formats.registry import read_document
from catdesk.formats.units import Status
from catdesk.project.documents import Incoming, create_project
from catdesk.project.export import export_documents
from catdesk.project.project import Project
from catdesk.project.revision import preview, update
from catdesk.text.icu import parsed
from catdesk.text.tagged import Text
from catdesk.text.tags import repaired
from tests import projects
from tests.formats.translating import sources, translate

GUESTS = "{n, plural, =0 {Nobody} one {# guest} other {# guests}}"


def po(source, target=""):
    return 'msgid "{}"\nmsgstr "{}"\n'.format(
        *(t.replace('"', '\\"') for t in (source, target))
    ).encode()


def xliff(source, target=""):
    held = f"<target>{escape(target)}</target>" if target else ""
    return (
        '<xliff version="1.2"><file source-language="en" datatype="plaintext" original="a"><body>'
        f'<trans-unit id="1"><source><![CDATA[{source}]]></source>{held}</trans-unit>'
        "</body></file></xliff>"
    ).encode()


def literal_target(name, data):
    (unit,) = read_document(name, data).units
    return (unit.literal or unit).target.plain


each_format = pytest.mark.parametrize(("name", "make"), [("a.po", po), ("a.xlf", xliff)])


@each_format
@pytest.mark.parametrize(
    ("language", "source", "shown", "typed", "written"),
    [
        (
            "de",
            'See <a href="x">it</a><br>',
            "See <1>it</1><2/>",
            "<2/><1>Es</1>",
            '<br><a href="x">Es</a>',
        ),
        ("de", "cp <file> if a < b > c", "cp <file> if a < b > c", "cp <Datei>", "cp <Datei>"),
        ("de", "Hello {name}", "Hello {name}", "Hallo {name}", "Hallo {name}"),
        (
            "de",
            '<img alt="Map"> Go',
            "<1/>Map<2/> Go",
            '<1/>"Plan"<2/>',
            '<img alt="&quot;Plan&quot;">',
        ),
        (
            "de",
            GUESTS,
            "<1/>Nobody<2/><3/> guest<4/><5/> guests<6/>",
            "<6/>Keiner<2/><3/> Gast<4/><5/> {Gäste!<1/>",
            "{n, plural, =0 {Keiner} one {# Gast} other {# '{'Gäste!}}",
        ),
        (
            "cs",
            "{n, plural, one {A day} other {Days}}",
            "<1/>A day<2/>Days<3/>Days<4/>",
            "<1/>Den<2/>Dny<3/>Dní<4/>",
            "{n, plural, one {Den} few {Dny} other {Dní}}",
        ),
        (
            "fr",
            "{g, select, other {<b>{who}</b> and {x}}}",
            "<1/><2><3/></2> and <4/><5/>",
            "<1/>d'<4/> et <2><3/></2><5/>",
            "{g, select, other {d''{x} et <b>{who}</b>}}",
        ),
    ],
)
def test_syntax_is_shown_as_tags_and_written_back(
    name, make, language, source, shown, typed, written
):
    assert sources(name, make(source), language) == [shown]
    assert (
        literal_target(name, translate(name, make(source), [typed], language=language)) == written
    )


@each_format
def test_a_files_own_translation_gets_the_tags_unless_its_syntax_differs(name, make):
    source = "<b>Stop</b> <i>now</i>"
    (unit,) = read_document(name, make(source, "<i>Jetzt</i> <b>halt</b>"), "de").units
    assert str(unit.target) == "<2>Jetzt</2> <1>halt</1>"
    (unit,) = read_document(name, make(source, "<i>Jetzt <b>halt</b>"), "de").units
    assert (unit.source.coded, unit.target.coded) == (source, "<i>Jetzt <b>halt</b>")


def test_no_order_or_loss_of_tags_breaks_a_message():
    string = TaggedString.of(
        Text(f"{GUESTS} at {{g, select, f {{her {GUESTS}}} other {{it}}}}"), "ru"
    )
    chance = random.Random(1)
    for _ in range(200):
        parts = [*string.text.tags, *"ab'{}"]
        target = Text.join(chance.sample(parts, chance.randrange(len(parts))))
        assert parsed(string.literal(repaired(string.text, target)).coded)


@each_format
def test_a_project_with_literal_markup_updates_and_exports(tmp_path, name, make):
    incoming = Incoming.from_bytes(name, make("Go <b>on</b>"), projects.EN_DE)
    first_release = replace(incoming, units=[(incoming.units[0][0].literal, [(0, 12)])])
    create_project(tmp_path / "job.catdesk", [first_release], projects.EN_DE)
    with Project(tmp_path / "job.catdesk") as project:
        projects.translate(project, "<b>Weiter</b>")
        update(project, preview(project, project.documents[1], incoming))
        assert project.segments[0].status is Status.CONFIRMED
        (path,) = export_documents(project, [project.documents[1]], tmp_path / "out")
    assert literal_target(name, path.read_bytes()) == "<b>Weiter</b>"
