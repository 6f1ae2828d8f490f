import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from catdesk.editing.jobs.clients import client_named, client_of, new_client, save_client
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.terms import Term
from catdesk.memory.store import Memory
from catdesk.project.attachments import CLIENT
from catdesk.project.glossary import glossary_of
from catdesk.ui.opening import open_file
from catdesk.ui.widgets.language_box import LanguageBox
from catdesk.ui.widgets.typed_choice import TypedChoice
from catdesk.ui.windows import open_windows
from tests.memories import make_memory, make_tmx
from tests.projects import EN_DE, make_project, targets, translate
from tests.ui.driving import answering, click, press, type_text


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path / "no models"))


@pytest.fixture
def parts(open_editor, tmp_path):
    project = make_project(tmp_path, "Open the valve.", "Call us.")
    translate(project, "Ventil auf.")
    return open_editor(project)


def command(parts, name):
    parts.commands.by_name[name].action.trigger()


def typing(*steps):
    """A dialog's answer by keyboard. A step is text to type, or a key in a list."""

    def answer(dialog):
        dialog.activateWindow()
        QTest.qWaitForWindowActive(dialog)
        for step in steps:
            press(*step) if isinstance(step, list) else type_text(step)

    return answer


def newest():
    return open_windows()[-1].parts


def test_the_second_job_needs_only_the_clients_name(tmp_path):
    def first(dialog):
        dialog.client.setEditText("Acme")
        assert "new client" in dialog.client.effect.text()
        dialog.languages.target.setEditText("fr")
        click(dialog, "Start")

    def second(dialog):
        dialog.languages.target.setEditText("nl")
        dialog.client.setEditText("acme")
        click(dialog, "Start")

    for name, answer in (("a.txt", first), ("b.txt", second)):
        (tmp_path / name).write_text("Open the valve.")
        with answering(answer):
            open_file(None, tmp_path / name)
        session = newest().session
        if answer is first:
            translate(session.project, "Ouvrez la vanne.")
            newest().window.close()
    (hit,) = session.memories.known.concordance("valve")
    assert (hit.entry.unit.target.plain, session.project.languages.target) == (
        "Ouvrez la vanne.",
        "fr",
    )


def test_a_job_gets_a_client_and_another_language_and_is_opened_again(parts):
    def correct(dialog):
        client, _, target = dialog.findChildren(TypedChoice)
        client.setEditText("Acme")
        target.setEditText("Dutch")
        click(dialog, "Save")

    with answering(correct):
        command(parts, "job")
    project = newest().session.project
    assert (project.languages.target, targets(project)[0]) == ("nl", "Ventil auf.")
    assert Memory(client_of(project).memory(project.languages)).count() == 1
    assert QApplication.quitOnLastWindowClosed()


def test_a_job_is_copied_for_another_language(parts, tmp_path):
    parts.window.close()
    open_file(None, tmp_path / "job.catdesk")
    with answering(typing("xx-unknown", ["Ctrl+A"], "pt-PT", ["Return"])):
        command(newest(), "copy_job")
    copy = newest().session.project
    assert (copy.path.name, targets(copy)) == ("job pt-PT.catdesk", ["", ""])


def test_a_client_is_made_with_rates_and_old_translations(parts, tmp_path):
    def fill(form):
        form.name.setText("Acme")
        form.languages.target.set_code("de")
        form.rate.setText("0,15")
        click(form, "Save")

    def manage(dialog):
        click(dialog, "New")
        click(dialog, "Add files")
        click(dialog, "Close")

    with answering(manage, fill, make_tmx(tmp_path / "old.tmx", ("Call us.", "Ruf an."))):
        command(parts, "clients")
    client = client_named("Acme")
    assert (str(client.rates.per_word), Memory(client.memory(client.languages)).count()) == (
        "0.15",
        1,
    )


def test_the_word_count_prices_what_is_left_to_do(parts):
    def price(dialog):
        dialog.rate.setText("1.5")
        assert dialog.price.text().strip() == "3.00"
        click(dialog, "Close")

    with answering(price):
        command(parts, "word_count")


def test_a_question_is_written_and_exported_by_keyboard(parts, tmp_path):
    keys = ("Who?", ["Shift+Return"], "And when?", ["Tab", "Space", "Return"])
    with answering(typing(*keys)):
        press("Ctrl+Shift+N")
    assert "Question:" in parts.grid.active_row.about.text()
    with answering(tmp_path / "q.csv"):
        command(parts, "export_questions")
    assert '"Call us.","","Who?\nAnd when?"' in (tmp_path / "q.csv").read_text("utf-8-sig").replace(
        ",,", ',"",'
    )
    with answering(typing(["Ctrl+A"], "Mine", ["Return"])):
        press("Ctrl+Shift+N")
    assert parts.session.editor.active.note == "Mine"


def test_new_terms_go_to_the_glossary_file_that_is_written_to(parts, tmp_path, run):
    def create(dialog):
        click(dialog, "New")
        click(dialog, "Close")

    glossary = glossary_of(parts.session.project)
    glossary.add([Term("valve", "Ventil")])
    with answering(create, tmp_path / "ours.catterms", "Move them"):
        command(parts, "glossaries")
    glossary.add([Term("call", "anrufen")])
    assert len(run("glossary", "list", tmp_path / "ours.catterms").stdout.splitlines()) == 2


def test_the_target_keeps_the_keyboard_after_a_memory_is_attached(parts, tmp_path, qtbot):
    memory = make_memory(tmp_path / "old.catmem", ("Call us.", "Ruf an."))
    with answering(memory.path):
        command(parts, "attach_memory")
    press("Ctrl+1")
    qtbot.waitUntil(lambda: targets(parts.session.project)[1] == "Ruf an.")
    qtbot.waitUntil(parts.grid.target.hasFocus)


@pytest.mark.parametrize("key", ["Key_Down", "Key_PageDown", "Key_F4", "Key_A"])
def test_the_language_box_chooses_nothing_unasked(qtbot, key):
    qtbot.addWidget(box := LanguageBox("Target"))
    box.show()
    QTest.keyClick(box, getattr(Qt.Key, key))
    QTest.keyClick(QApplication.activePopupWidget() or box, Qt.Key.Key_Return)
    with pytest.raises(CatdeskError):
        box.code()
    box.setEditText("")
    QTest.keyClicks(box, "es")
    assert box.code() == "es"
    box.completer().popup().hide()


def test_a_damaged_client_blocks_neither_the_list_nor_a_new_job(parts, tmp_path):
    acme, _ = (save_client(new_client(name, EN_DE)) for name in ("Acme", "Bolt"))
    parts.session.project.set_setting(CLIENT, acme.id)
    (record := acme.folder / "client.json").write_text("[]")

    def listed(dialog):
        assert (dialog.table.topLevelItemCount(), str(record) in dialog.faults.text()) == (1, True)
        dialog.reject()

    def start(dialog):
        dialog.client.setEditText("Bolt")
        assert str(record) in dialog.client.effect.text()
        click(dialog, "Start")

    (tmp_path / "b.txt").write_text("Open the valve.")
    with answering(listed, start):
        command(parts, "clients")
        open_file(None, tmp_path / "b.txt")
    assert client_of(newest().session.project).name == "Bolt"
