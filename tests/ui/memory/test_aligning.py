import pytest
from PySide6.QtTest import QTest

from catdesk.editing.jobs.clients import new_client, save_client
from catdesk.memory.alignment.pairs import AlignedPair, Doubt
from catdesk.memory.alignment.sentences import Sentence
from catdesk.memory.store import Memory
from catdesk.text.tagged import Text
from catdesk.ui.memory.aligned_pairs import AlignedPairsDialog
from catdesk.ui.start import StartWindow
from catdesk.ui.windows import show_window
from tests.memories import pairs_in
from tests.projects import EN_DE, make_project
from tests.ui.driving import answering, click, press, type_text


def focus(dialog):
    dialog.activateWindow()
    QTest.qWaitForWindowActive(dialog)


def keys(*pressed):
    return lambda dialog: (focus(dialog), press(*pressed))


@pytest.fixture
def choosing(tmp_path):
    (tmp_path / "en.txt").write_text("Pump 12\nWait 5 minutes.\nThen call 112 at once.")
    (tmp_path / "de.txt").write_text("Pumpe 12\n8 Minuten warten.\nDann sofort 112 anrufen.")

    def answer(dialog, client=None):
        dialog.source.setText(str(tmp_path / "en.txt"))
        dialog.target.setText(str(tmp_path / "de.txt"))
        if client:
            dialog.into.set_value(client.id)
        click(dialog, "Align")

    return answer


def test_the_start_screen_aligns_into_a_client_without_the_unseen_doubts(choosing):
    client = save_client(new_client("Acme", EN_DE))
    window = StartWindow(print, print, lambda tools: None)
    show_window(window)
    with answering(lambda dialog: choosing(dialog, client), keys("Ctrl+Return"), "OK"):
        click(window, "Align old")
    sources = [source for source, _ in pairs_in(Memory(client.memory(EN_DE)))]
    assert sources == ["Pump 12", "Then call 112 at once."]


def test_an_accepted_pair_serves_the_open_job(choosing, open_editor, tmp_path):
    parts = open_editor(make_project(tmp_path, "Wait 5 minutes."))
    with answering(choosing, keys("Return", "Ctrl+Return"), "Attach it"):
        parts.commands.by_name["align"].action.trigger()
    (attached,) = parts.session.memories.attachments
    assert ("Wait 5 minutes.", "8 Minuten warten.") in pairs_in(Memory(attached.path))


def test_pairs_are_corrected_by_keyboard(qtbot):
    def pair(source, target, doubt=Doubt.PLACE):
        sides = (tuple(Sentence(Text(each)) for each in side) for side in (source, target))
        return AlignedPair(*sides, doubt)

    def retype(form):
        keys("Ctrl+A")(form)
        type_text("new")
        press("Ctrl+Return")

    pairs = [pair("A", "a", None)] * 40
    pairs += [pair("B", "bc"), pair("CD", "d"), pair("E", "e"), pair("F", "f"), pair("G", "g")]
    pairs += [pair("H", "h"), pair("I", "i")]
    added = []
    dialog = AlignedPairsDialog(None, pairs, added.extend)
    qtbot.addWidget(dialog)
    dialog.show()
    keys("Ctrl+Down", "S", "Up", "Return", "Return", "Return", "M", "Return")(dialog)
    press("Del", "Del", "Ctrl+Z")
    with answering(retype):
        press("F2")
    with answering("Cancel"):
        keys("Esc")(dialog)
    keys("Home", *["Down"] * 35)(dialog)
    assert dialog.review.current == 35
    press("Ctrl+Return")
    sure = ["=".join(map(str, each.texts)) for each in added[40:] if each.doubt is None]
    assert sure == ["B=b", "C=c", "D=d", "E F=e f", "H=new"]
