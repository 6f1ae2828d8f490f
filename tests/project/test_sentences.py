"""Sentences from import to export, and through an update."""

from dataclasses import replace

import pytest

from catdesk.formats.registry import read_document
from catdesk.project.documents import Incoming, create_project
from catdesk.project.export import export_documents
from catdesk.project.project import Project
from catdesk.project.revision import preview, update
from catdesk.project.splitting import merge
from catdesk.text.languages import LanguagePair
from tests.projects import EN_DE, sources, targets, translate


def project_of(folder, incoming, languages):
    create_project(folder / "job.catdesk", [incoming], languages)
    return Project(folder / "job.catdesk")


def exported(project, folder):
    (path,) = export_documents(project, [project.documents[1]], folder / "out")
    return [str(unit.source) for unit in read_document(path.name, path.read_bytes()).units]


@pytest.mark.parametrize(
    ("name", "frame"), [("a.txt", "{}"), ("a.html", "<p>{}</p>"), ("a.md", "{}")]
)
@pytest.mark.parametrize(
    ("pair", "source", "typed", "right"),
    [
        ("zh fr", "水开了。请关火。", ["L’eau bout.", "Coupez."], "L’eau bout. Coupez."),
        ("ja en", "雨だ。\u3000帰ろう。", ["Rain.", "Go home."], "Rain. Go home."),
        ("ja ko", "雨だ。帰ろう。", ["비다. ", "가자."], "비다. 가자."),
        ("de zh-TW", "Es regnet.  Geh heim.", ["下雨了。", "回家吧。"], "下雨了。回家吧。"),
        ("en de", "(b) Stop. Go.", ["Halt.", "Los."], "(b) Halt. Los."),
    ],
)
def test_the_space_between_sentences_is_the_target_languages(
    tmp_path, name, frame, pair, source, typed, right
):
    languages = LanguagePair(*pair.split())
    incoming = Incoming.from_bytes(name, frame.format(source).encode("utf-8-sig"), languages)
    with project_of(tmp_path, incoming, languages) as project:
        translate(project, *typed)
        merge(project, project.segments[0].id)
        assert right.endswith(targets(project)[0])
        assert exported(project, tmp_path) == [right]


def test_the_space_goes_between_pairs_of_tags_and_a_mark_stays_in_its_own(tmp_path):
    languages = LanguagePair("zh", "en")
    page = "<p><u>●</u><b>停！</b><i>快走。</i></p>".encode("utf-8-sig")
    with project_of(tmp_path, Incoming.from_bytes("a.html", page, languages), languages) as project:
        assert sources(project) == ["停！", "快走。"]
        translate(project, "Stop!", "Run.")
        assert exported(project, tmp_path) == ["<1>●</1><2>Stop!</2> <3>Run.</3>"]


def test_segments_cut_by_other_rules_survive_an_edit_of_their_paragraph(tmp_path):
    old = "4. Set it to 9 V. Wait. Max. Depth is 2 m. Dry it."
    incoming = Incoming.from_bytes("a.txt", old.encode(), EN_DE)
    pieces = ["4. Set it to 9 V. Wait.", "Max.", "Depth is 2 m.", "Dry it."]
    spans = [(old.index(piece), old.index(piece) + len(piece)) for piece in pieces]
    incoming = replace(incoming, units=[(incoming.units[0][0], spans)])
    with project_of(tmp_path, incoming, EN_DE) as project:
        translate(project, "4. Eins.", "Zwei.", "Drei.", "Vier.")
        for text in (old, old.replace("Dry it.", "Dry it well.")):
            revised = Incoming.from_bytes("a.txt", text.encode(), EN_DE)
            update(project, preview(project, project.documents[1], revised))
            assert sources(project)[:3] == pieces[:3]
        assert [segment.confirmed for segment in project.segments] == [True, True, True, False]
        assert exported(project, tmp_path) == ["4. Eins. Zwei. Drei. Vier."]
