import subprocess
import sys

from catdesk.ui.preferences import preference
from catdesk.ui.shortcuts import ShortcutsDialog
from tests.projects import make_project
from tests.ui.driving import click, press


def editor(open_editor, folder):
    folder.mkdir()
    return open_editor(make_project(folder, "One."))


def set_key(qtbot, dialog, name, key):
    with qtbot.waitActive(dialog):
        dialog.show()
    dialog.tree.setCurrentItem(dialog.items[name])
    dialog.entry.setFocus()
    press(key)
    dialog.tree.setFocus()
    click(dialog, "OK")


def test_keys_set_in_two_windows_are_all_kept_and_none_serves_twice(open_editor, tmp_path, qtbot):
    one, other = (editor(open_editor, tmp_path / name) for name in "ab")
    first, second, third = (ShortcutsDialog(p.window, p.commands) for p in (one, other, other))
    set_key(qtbot, first, "export", "Ctrl+F9")
    set_key(qtbot, second, "save", "Ctrl+F10")
    assert preference("keys") == {"export": ["Ctrl+F9"], "save": ["Ctrl+F10"]}
    set_key(qtbot, third, "larger", "Ctrl+F9")
    assert preference("keys") == {"export": [], "save": ["Ctrl+F10"], "larger": ["Ctrl+F9"]}
    with qtbot.waitActive(one.window):
        one.window.activateWindow()
    assert one.commands.by_name["save"].action.shortcut().toString() == "Ctrl+F10"


def test_closing_a_window_does_not_undo_the_layout_chosen_in_another(open_editor, tmp_path):
    one, other = (editor(open_editor, tmp_path / name) for name in "ab")
    one.panels.reveal("concordance")
    one.window.close()
    other.window.close()
    assert editor(open_editor, tmp_path / "c").panels.docks["concordance"].isVisible()


def test_processes_that_change_settings_at_once_lose_nothing():
    script = """
import sys
from catdesk.ui.preferences import change_preference, set_preference
print(flush=True); input()
for number in range(15):
    set_preference(sys.argv[1], number)
    change_preference("list", [], lambda stored: [*stored, sys.argv[1]])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "ab"]
    for process in both:
        process.stdout.readline()
    for process in both:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in both:
        process.communicate()
    assert sorted(preference("list")) == ["a"] * 15 + ["b"] * 15
    assert (preference("a"), preference("b")) == (14, 14)
