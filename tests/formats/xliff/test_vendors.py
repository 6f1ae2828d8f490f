"""What Trados, memoQ, Phrase and Wordfast say of a segment: in, and back in their own terms."""

import json
import re

import pytest
from lxml import etree

from catdesk.formats.registry import read_document, write_document
from catdesk.formats.units import Status, Translation, Translations
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.office.packages import unzipped
from tests.formats.subjects.agency import LOCKED, PHRASE, WORDFAST, locks_of, validate_locks
from tests.formats.subjects.xliff import MEMOQ, TRADOS
from tests.formats.translating import sources, translate

KEYS = ("status", "locked", "percent", "tool", "tool_status", "tool_origin", "note")


@pytest.fixture
def job(tmp_path, run):
    def make(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        run("new", tmp_path / "job.catdesk", tmp_path / name)
        return tmp_path / "job.catdesk"

    return make


def attributes(data, element):
    """Of the first element with that name, without namespaces."""
    found = next(etree.fromstring(data).iter(f"{{*}}{element}"))
    return {etree.QName(name).localname: value for name, value in found.attrib.items()}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.mxliff",
            PHRASE,
            [
                ["untranslated", False, None, "Phrase", "unconfirmed", None, ""],
                ["confirmed", False, 85, "Phrase", "confirmed", "tm", "Too stiff?"],
                ["draft", True, 90, "Phrase", "unconfirmed", "mt", ""],
            ],
        ),
        (
            "a.txlf",
            WORDFAST,
            [
                ["untranslated", False, None, "Wordfast", "needs-translation", "x-no-match", ""],
                ["draft", False, 78, "Wordfast", None, "fuzzy-match", "Too stiff?"],
                ["confirmed", True, 100, "Wordfast", "translated", None, ""],
            ],
        ),
    ],
)
def test_a_tools_marks_are_listed(job, run, name, text, expected):
    listed = json.loads(run("segments", job(name, text), "--json").stdout)
    assert [[each[key] for key in KEYS] for each in listed] == expected


def test_trados_marks_come_in_and_only_a_touched_segment_changes(job, run, shared, tmp_path):
    text = (shared.parent / "cases/deliveries/structure/statuses.sdlxliff").read_text("utf-8")
    path = job("a.sdlxliff", text)
    listed = json.loads(run("segments", path, "--json").stdout)
    assert [(e["percent"], e["tool_status"], e["tool_origin"]) for e in listed] == [
        (82, "Draft", "tm"),
        (None, "Draft", "mt"),
        (None, "RejectedTranslation", "interactive"),
    ]
    with Project(path) as project:
        first = project.segments[0].id
        project.set_target(first, Text("Schließen Sie die Klappe."), Cause.TYPED)
        project.set_confirmed(first, True)
    run("export", path, "--into", tmp_path / "out")
    assert (tmp_path / "out/a.sdlxliff").read_text("utf-8") == text.replace(
        "Tür", "Klappe"
    ).replace('conf="Draft" origin="tm"', 'conf="Translated" origin="interactive"')


@pytest.mark.parametrize(
    ("name", "text", "element", "machine", "match"),
    [
        ("a.sdlxliff", TRADOS, "seg", {"origin": "mt"}, {"origin": "tm", "percent": "88"}),
        ("a.mqxliff", MEMOQ, "trans-unit", {"status": "MachineTranslated"}, {"percent": "88"}),
        ("a.mxliff", PHRASE, "trans-unit", {"trans-origin": "mt"}, {"score": "0.88"}),
        ("a.txlf", WORDFAST, "target", {"state-qualifier": "mt-suggestion"}, {"score": "88"}),
    ],
)
def test_an_unedited_draft_goes_back_as_what_it_is(
    job, run, tmp_path, name, text, element, machine, match
):
    path = job(name, text)
    for cause, data, expected in (("machine", {}, machine), ("memory", {"percent": 88}, match)):
        with Project(path) as project:
            project.set_target(project.segments[0].id, Text(f"By {cause}"), Cause(cause), **data)
        run("export", path, "--into", tmp_path / cause)
        export = (tmp_path / cause / name).read_bytes()
        assert attributes(export, element).items() >= expected.items()
        assert read_document(name, export).units[0].status is Status.DRAFT


def test_memoqs_limit_of_length_becomes_a_note():
    data = MEMOQ.replace('id="2" mq:', 'id="2" mq:maxlengthchars="12" mq:').encode()
    assert read_document("a.mqxliff", data).units[1].note == "At most 12 characters."


def test_phrases_textual_tags_are_tags():
    (first, *_) = read_document("a.mxliff", PHRASE.encode()).units
    assert str(first.source) == "<1/>Press <2>the <3>red</3> key</2> <4>now</4>."
    assert first.tag_names == {1: "<br/>", 2: "<a>", 3: "bold", 4: "bold"}
    export = translate("a.mxliff", PHRASE.encode(), ["<4>a</4><2><3>b</3></2><1/>", None, None])
    assert etree.fromstring(export).findtext(".//{*}target") == "{b>a<b}{2>{b>b<b}<2}{1}"


def test_phrase_confirms_at_the_files_workflow_step():
    data = PHRASE.replace('m:level="1"', 'm:level="2"').encode()
    assert read_document("a.mxliff", data).units[1].status is Status.DRAFT
    for status, term in ((Status.CONFIRMED, "2"), (Status.DRAFT, "0")):
        export = translate("a.mxliff", data, lambda source: source, status)
        assert attributes(export, "trans-unit")["confirmed"] == term


def test_memoqs_comment_stays_on_an_edited_target(shared):
    data = (shared / "agency/mqxlz/disfr-git.html_jpn.mqxlz").read_bytes()
    assert sum(bool(unit.note) for unit in read_document("a.mqxlz", data).units) == 1
    document = unzipped(translate("a.mqxlz", data, lambda text: text, language="ja"))
    target = etree.fromstring(document["document.mqxliff"]).find(".//*[@id='5']/{*}target")
    ends = [(mark.get("{MQXliff}type"), len(mark), mark.text) for mark in (target[0], target[-1])]
    assert ends == [("start", 0, None), ("end", 0, None)]


def test_locked_content_is_a_tag_that_pairs_by_its_text():
    first, second = read_document("a.sdlxliff", LOCKED.encode()).units
    assert (str(first.source), str(first.target)) == ("Buy <1/> and <2/>.", "<2/> und <1/> kaufen.")
    assert first.tag_names == {1: "Locked: Acme", 2: "Locked: Bolt"}
    assert second.tag_names == {1: "Locked: Cog"}


@pytest.mark.parametrize(
    ("targets", "locked"),
    [
        (["<1/>, <2/>", None], ["Acme", "Bolt"]),
        (["", "Öl <1/>"], ["Note", "Cog"]),
        ([None, "Öl <1/>"], ["Bolt", "Acme", "Note", "Cog"]),
    ],
)
def test_each_target_has_locked_units_of_its_own(targets, locked):
    export = translate("a.sdlxliff", LOCKED.encode(), targets)
    validate_locks(export)
    root = etree.fromstring(export)
    xids = root.xpath("//*[local-name()='target']//@xid")
    assert [locks_of(root)[xid] for xid in xids] == locked


def test_a_target_that_shares_the_sources_locked_unit_gets_its_own():
    shared = re.sub(r'<trans-unit id="lockTU_e".*?</trans-unit>', "", LOCKED, flags=re.DOTALL)
    shared = shared.replace('xid="lockTU_e"', 'xid="lockTU_d"')
    validate_locks(translate("a.sdlxliff", shared.encode(), ["<1/><2/>!", None]))


def test_release_0_1s_rows_for_locked_content_and_phrases_tags_still_export():
    old = {
        LOCKED: {"1/1/1": "Acme", "1/7/1": "Buy <1/> and <2/>."},
        PHRASE: {"1/1/1": "{1}Press {2>the {b>red<b} key<2} {b>now<b}."},
    }
    for text, units in old.items():
        assert next(iter(units.values())) not in sources("a.xlf", text.encode())
        translations = {
            address: Translation(source, source + Text("Neu"), Status.DRAFT)
            for address, source in zip(units, map(Text.from_markup, units.values()), strict=True)
        }
        export = write_document(
            "a.xlf", text.encode(), Translations(translations), LanguagePair("en", "de")
        )
        assert export.count(b"Neu<") == len(units)
