import pytest

from catdesk.project.formatting import formatting_of
from catdesk.ui.grid.status import RowStatus
from catdesk.ui.opening import open_file, show_start
from catdesk.ui.window import EditorWindow
from catdesk.ui.windows import open_windows
from tests.formats.subjects.agency import LOCKED
from tests.packages import make_folder, omegat_tmx, trados_package
from tests.projects import sources
from tests.ui.driving import answering, click, drop


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path_factory.mktemp("models")))


def projects():
    editors = (window for window in open_windows() if isinstance(window, EditorWindow))
    return {(own := window.parts.session.project).path.name: own for window in editors}


def into(code):
    def choose(dialog):
        dialog.languages.target.setCurrentIndex(dialog.languages.target.findData(code))
        click(dialog, "Start translating")

    return choose


def test_a_dropped_package_asks_for_one_of_its_languages(qtbot, tmp_path):
    extras = {"Tm/de-DE/Main.tmx": omegat_tmx(("One.", "Eins.")), "de-DE/Terms.sdltb": b"?"}
    package, seen = tmp_path / "order.sdlppx", []
    package.write_bytes(trados_package({"a.sdlxliff": ["One."]}, extras=extras))

    def look(dialog):
        box = dialog.languages.target
        seen.extend([box.currentText(), *map(box.itemData, range(box.count()))])
        into("de-DE")(dialog)

    def read(message):
        seen.append(message.text())
        message.accept()

    with answering(look, read):
        drop(show_start(), package)
        qtbot.waitUntil(lambda: bool(projects()))
    assert seen[:3] == ["", "de-DE", "fr-FR"]
    assert ("Main.tmx" in seen[3], "Terms.sdltb" in seen[3]) == (True, True)
    for code in ("de-DE", "fr-FR"):
        with answering(into(code)):
            open_file(None, package)
    assert {name: each.languages.target for name, each in projects().items()} == {
        "order.catdesk": "de-DE",
        "order 2.catdesk": "fr-FR",
    }


def test_a_folder_dropped_on_an_editor_becomes_a_project_beside_it(qtbot, tmp_path):
    first = make_folder(tmp_path / "site.v2", {"a/read.txt": b"One.", "b/read.txt": b"Two."})
    with answering(into("de")):
        open_file(None, first)
    with answering(into("fr")):
        drop(open_windows()[0], make_folder(tmp_path / "shop", {"c.txt": b"Three."}))
        qtbot.waitUntil(lambda: len(projects()) == 2)
    open_file(None, first)
    assert {name: sources(each) for name, each in projects().items()} == {
        "site.v2.catdesk": ["One.", "Two."],
        "shop.catdesk": ["Three."],
    }


def test_rows_show_what_the_agencys_tool_said_and_locked_words(shared, tmp_path):
    statuses = (shared.parent / "cases/deliveries/structure/statuses.sdlxliff").read_bytes()
    with answering("Start translating"):
        files = {"a.sdlxliff": statuses, "b.sdlxliff": LOCKED.encode()}
        open_file(None, make_folder(tmp_path / "job", files))
    *marked, locked, _ = projects()["job.catdesk"].segments
    assert [RowStatus(segment, False).description for segment in marked] == [
        "Not confirmed (82% imported)\nIn Trados: Draft, tm, 82%",
        "Not confirmed (imported MT)\nIn Trados: Draft, mt",
        "Not confirmed (rejected)\nIn Trados: RejectedTranslation, interactive",
    ]
    assert formatting_of(locked).locked == ((1, "Acme"), (2, "Bolt"))


def test_a_package_for_a_known_client_starts_in_the_clients_language(tmp_path, run):
    package = tmp_path / "order.sdlppx"
    package.write_bytes(trados_package({"a.sdlxliff": ["One."]}))
    run("new", tmp_path / "first.catdesk", package, "--to", "fr-FR", "--client", "Acme")

    def start(dialog):
        dialog.client.setCurrentText("Acme")
        click(dialog, "Start translating")

    with answering(start):
        open_file(None, package)
    assert projects()["order.catdesk"].languages.target == "fr-FR"
