import pytest
from PySide6.QtGui import QInputMethodEvent, QTextOption
from PySide6.QtWidgets import QApplication

from catdesk.editing.policy import stored_aids
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.text.languages import LanguagePair
from tests.projects import make_project, targets, translate
from tests.replay import replay
from tests.ui.driving import press, type_text

EN_FR = LanguagePair("en", "fr")


def written(project):
    return targets(project)[0].replace("\u00a0", "~")


@pytest.mark.parametrize(
    ("keys", "set_as", "as_typed"),
    [
        ('a "', "a «~", 'a "'),
        ("l'", "l’", "l'"),
        ("oui?", "oui~?", "oui?"),
        ("si !", "si~!", "si !"),
    ],
)
def test_one_backspace_gives_the_key_as_typed(open_editor, tmp_path, keys, set_as, as_typed):
    project = make_project(tmp_path, "Yes.", languages=EN_FR)
    parts = open_editor(project)
    type_text(keys)
    assert written(project) == set_as
    press("Backspace")
    assert written(project) == as_typed == parts.grid.target.toPlainText()
    press("Backspace")
    type_text("x")
    assert written(project) == as_typed[:-1] + "x"
    assert replay(project.events())[1] == project.segments[0].target


def test_spaces_typed_by_habit_are_not_doubled(open_editor, tmp_path):
    project = make_project(tmp_path, "Yes.", languages=EN_FR)
    open_editor(project)
    type_text('" oui " ?')
    assert written(project) == "«~oui~»~?"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.po", 'msgid "Open it"\nmsgstr ""'),
        ("a.txt", "Open %s now"),
        ("a.html", "<pre>print it</pre>"),
    ],
)
def test_code_and_software_strings_keep_the_keys(open_editor, tmp_path, name, source):
    project = make_project(tmp_path, source, languages=EN_FR, name=name)
    open_editor(project)
    type_text('"l\'a"?')
    assert written(project) == '"l\'a"?'


@pytest.mark.parametrize(("asked", "text"), [(False, '"a"'), (True, "„a“")])
def test_a_trial_has_it_only_if_it_asks(open_editor, tmp_path, asked, text):
    condition = Condition("c", Mode.UNAIDED, **({"typography": True} if asked else {}))
    project = make_project(tmp_path, "Yes.")
    parts = open_editor(project, condition.policy(None, ()).aids, in_trial=True)
    type_text('"a"')
    assert (written(project), "typography" in parts.commands.by_name) == (text, False)


def test_the_project_keeps_the_choice(open_editor, tmp_path):
    project = make_project(tmp_path, "Yes.")
    open_editor(project).commands.by_name["typography"].action.trigger()
    type_text('"')
    assert written(project) == '"'
    assert (project.setting("typography"), stored_aids(project).typography) == (False, False)


def test_an_input_method_composes_inside_formatting(open_editor, tmp_path):
    project = make_project(tmp_path, "<p>A <b>big</b> book.</p>", name="a.html")
    field = open_editor(project).grid.target
    press("Ctrl+B")
    for preedit, commit in (
        ("ㅊ", ""),
        ("채", ""),
        ("ㅇ", "책"),
        ("이", ""),
        ("", "이"),
        ("", "'"),
    ):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(field, event)
        assert field.document().firstBlock().layout().preeditAreaText() == preedit
    press("Ctrl+B")
    assert written(project) == "<1>책이’</1>"
    assert replay(project.events())[1] == project.segments[0].target


def test_spaces_can_be_shown_without_changing_the_text(open_editor, tmp_path):
    project = make_project(tmp_path, "Yes.")
    field = open_editor(project).grid.target
    press("Shift+F4")
    type_text("a b")
    assert field.document().defaultTextOption().flags() & QTextOption.Flag.ShowTabsAndSpaces
    assert written(project) == "a b"


def test_shift_f3_goes_round_the_cases_and_spares_placeholders(open_editor, tmp_path):
    project = make_project(tmp_path, "Yes.")
    translate(project, "große %s <1>straße</1>", confirm=False)
    open_editor(project)
    press("Shift+F3")
    seen = [written(project)]
    press("Ctrl+A")
    for _ in range(3):
        press("Shift+F3")
        seen.append(written(project))
    assert seen == [
        "große %s <1>Straße</1>",
        "GROẞE %s <1>STRAẞE</1>",
        "große %s <1>straße</1>",
        "Große %s <1>Straße</1>",
    ]
