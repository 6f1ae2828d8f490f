from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMenu

from catdesk.editing.policy import Aids
from catdesk.memory.glossary.exchange import read_terms
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.project.events import Cause
from catdesk.project.glossary import glossary_of
from catdesk.project.phases import Phase, read_phase_times
from catdesk.study.forms.form import log_forms
from catdesk.study.measures.results import measure
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import add_translators
from catdesk.study.trial.loading import load_trial
from catdesk.study.trial.merging import merge
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.texts import add_texts
from catdesk.ui import glossary as feature
from catdesk.ui.editor import typing
from catdesk.ui.glossary.panel import TermsPanel
from tests.clock import ManualClock
from tests.models import small_model
from tests.projects import EN_DE, make_project, targets, translate
from tests.trials import write_texts
from tests.ui.driving import answering, click, press, type_text
from tests.ui.trial.driving import open_task_file, start

SOURCES = ("The **life rafts** hold the crew.", "Inspect each life raft.", "The crew sleeps.")
FEATURES = (typing.install, feature.install)
RAFT = Term("life raft", "Rettungsfloß", note="<b>SOLAS</b>")
TEAM = Term("crew", "Team", TermKind.FORBIDDEN)
CREW = Term("crew", "Besatzung")


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, *SOURCES, name="text.md", clock=ManualClock())


@pytest.fixture
def parts(open_editor, project):
    return open_editor(project, features=FEATURES)


@pytest.fixture
def glossary(parts):
    glossary = glossary_of(parts.session.project)
    glossary.add([RAFT, TEAM, CREW])
    return glossary


def underlined(parts):
    source = parts.grid.source
    return [str(source.text[line.start : line.end]) for line in source.underlines]


def spells(project):
    with project.reading() as db:
        _text_entry, *others = read_phase_times(db).values()
    return [(spell.phase, spell.duration_ms, spell.entries) for spell in others]


def command(parts, name):
    parts.commands.by_name[name].action.trigger()


def focused(qtbot, dialog):
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)


def test_terms_are_underlined_and_listed_for_each_segment(parts, glossary):
    panel = parts.window.findChild(TermsPanel)
    assert underlined(parts) == ["life rafts", "crew"]
    assert panel.terms == [RAFT, CREW, TEAM]
    press("Ctrl+Down")
    assert (underlined(parts), panel.terms) == (["life raft"], [RAFT])


def test_one_key_inserts_the_missing_terms_in_turn_and_logs_the_cause(parts, glossary, project):
    type_text("Das")
    press("Ctrl+T")
    type_text(" fasst die ")
    press("Ctrl+T", "Ctrl+T")
    assert targets(project)[0] == "Das Rettungsfloß fasst die Besatzung"
    assert "No term" in parts.window.statusBar().currentMessage()
    inserted = [event.text.plain for event in project.events() if event.cause is Cause.GLOSSARY]
    assert inserted == [" Rettungsfloß", "Besatzung"]


def test_the_panel_inserts_any_term_but_a_forbidden_one(parts, glossary, project):
    press("Ctrl+Shift+T", "End", "Return")
    assert targets(project)[0] == ""
    press("Up", "Return")
    type_text("!")
    assert targets(project)[0] == "Besatzung!"


def test_the_source_menu_inserts_the_term_under_the_pointer(parts, glossary, project):
    menu = QMenu()
    parts.grid.source.menu_requested.emit(menu, 7)
    menu.actions()[0].trigger()
    assert targets(project)[0] == "Rettungsfloß"


def test_one_key_adds_the_selected_pair_and_typing_goes_on(parts, project):
    type_text("Die Flöße")
    press("Ctrl+Shift+Left")
    parts.grid.source.select(4, 16)
    project.clock.advance(3000)
    press("Ctrl+G")
    type_text(" da")
    assert glossary_of(project).current.terms == (Term("life rafts", "Flöße"),)
    assert underlined(parts) == ["life rafts"]
    assert targets(project)[0] == "Die Flöße da"
    assert spells(project) == [(Phase.SECOND_DICTIONARY_UPDATE, 3000, 1)]


def test_half_a_pair_opens_a_form_that_stays_until_the_term_is_whole(qtbot, parts, project):
    def fill(form):
        click(form, "Save")
        focused(qtbot, form)
        type_text("Flöße")
        project.clock.advance(9000)
        press("Return")

    parts.grid.source.select(4, 16)
    with answering(fill, "OK") as messages:
        press("Ctrl+G")
    assert messages == ["The translation is missing."]
    assert glossary_of(project).current.terms == (Term("life rafts", "Flöße"),)
    assert spells(project) == [(Phase.FIRST_DICTIONARY_UPDATE, 9000, 1)]


def test_the_glossary_is_searched_corrected_and_pruned_by_key(qtbot, parts, glossary):
    def work(dialog):
        focused(qtbot, dialog)
        type_text("solas")
        assert list(dialog.table.terms) == [RAFT]
        press("Down", "Return")
        dialog.search.setText("CREW")
        focused(qtbot, dialog)
        dialog.table.setFocus()
        press("Ctrl+A", "Del")
        click(dialog, "Close")

    def correct(form):
        form.target.setText("Rettungsinsel")
        click(form, "Save")

    with answering(work, correct, "Delete") as messages:
        press("Ctrl+Shift+G")
    assert "2 terms" in messages[0]
    assert glossary.current.terms == (Term(RAFT.source, "Rettungsinsel", note=RAFT.note),)
    assert underlined(parts) == ["life rafts"]


def test_an_import_is_previewed_and_can_be_exported_again(qtbot, parts, project, tmp_path):
    def accept(preview):
        focused(qtbot, preview)
        assert preview.table.terms == [CREW]
        press("Return")

    file = tmp_path / "terms.csv"
    file.write_text("German;English\nBesatzung;crew\n;raft\n", encoding="utf-8")
    with answering(file, "Cancel"):
        command(parts, "import_terms")
    assert not glossary_of(project).current
    with answering(file, accept):
        command(parts, "import_terms")
    with answering(tmp_path / "out"):
        command(parts, "export_terms")
    assert read_terms(tmp_path / "out.tbx", EN_DE).terms == [CREW]
    assert spells(project) == [(Phase.FIRST_DICTIONARY_UPDATE, 0, 1)]


def test_the_vocabulary_search_adds_what_is_typed_and_times_both_phases(qtbot, parts, project):
    def settle(dialog):
        focused(qtbot, dialog)
        type_text("Rettungsinsel")
        press("Return")
        qtbot.waitUntil(lambda: dialog.table.ticked() == [0])
        press("Space")
        click(dialog, "Add 2")
        focused(qtbot, dialog)
        press("Space")
        project.clock.advance(20_000)
        click(dialog, "Add 1")

    with answering(settle, "OK") as messages:
        command(parts, "vocabulary")
    assert messages == ["crew: The translation is missing."]
    assert glossary_of(project).current.terms == (Term("life raft", "Rettungsinsel"),)
    assert spells(project) == [
        (Phase.VOCABULARY_SEARCH, 0, None),
        (Phase.FIRST_DICTIONARY_UPDATE, 20_000, 1),
    ]


def test_the_search_proposes_from_confirmed_segments_then_from_the_model(open_editor, tmp_path):
    sources = ("The crew sleeps.", "A crew eats.", "Water is cold.", "We have water.")
    project = make_project(tmp_path, *sources)
    translate(project, "Die Mannschaft schläft.", "Eine Mannschaft isst.")
    parts = open_editor(project, Aids(model=small_model()), FEATURES)

    def take_all(dialog):
        for row in range(dialog.table.rowCount()):
            dialog.table.tick(row, True)
        click(dialog, "Add")

    with answering(take_all):
        command(parts, "vocabulary")
    assert dict(term.pair for term in glossary_of(project).current.terms) == {
        "crew": "Mannschaft",
        "water": "Wasser",
    }


def test_a_trial_has_no_files_or_search_and_no_terms_unless_they_are_an_aid(open_editor, project):
    glossary_of(project).add([CREW])
    parts = open_editor(project, Aids(suggestions=False, glossary=False), FEATURES, in_trial=True)
    assert parts.commands.by_name.keys().isdisjoint({"vocabulary", "import_terms", "export_terms"})
    with answering():
        press("Ctrl+T", "Ctrl+G", "Ctrl+Shift+G")
    assert (underlined(parts), targets(project)[0]) == ([], "")
    parts.session.choose_aids(glossary=True)
    press("Ctrl+T")
    assert (underlined(parts), targets(project)[0]) == (["crew"], "Besatzung")


def test_a_term_added_in_a_trial_is_on_the_log_form(qtbot, tmp_path):
    trial = Trial.create(tmp_path / "study.cattrial", EN_DE)
    add_texts(trial, write_texts(tmp_path, {"pump": ["The pump is old."]}))
    add_translators(trial, ["someone"])
    with trial.designing():
        conditions = (Condition("own", Mode.UNAIDED),)
        trial.design = replace(trial.design, conditions=conditions, questions=(), passage="")
    (path,), clock = send_out(trial, tmp_path / "out"), ManualClock()
    window = open_task_file(path, clock)
    start(qtbot, window)
    clock.advance(10_000)
    type_text("Pumpe")
    press("Ctrl+A")
    window.parts.grid.source.select(4, 8)
    clock.advance(4000)
    with answering("Finish"):
        press("Ctrl+G", "Return", "Ctrl+Shift+D")
    window.close()
    merge(trial, path)
    phases = log_forms(measure(load_trial(trial.path)))[0].phases
    update = phases[Phase.SECOND_DICTIONARY_UPDATE]
    assert (update.seconds, update.entries, phases[Phase.POST_EDITING].seconds) == (4, 1, 10)


def test_the_preview_asks_about_a_status_that_is_not_known(qtbot, parts, project, tmp_path):
    def approve(preview):
        assert (preview.table.terms, preview.ok.isEnabled()) == ([], False)
        preview.approvals["Entwurf"].click()
        click(preview, "Import")

    (tmp_path / "terms.xml").write_text(
        '<mtf><conceptGrp><languageGrp><language lang="EN"/><termGrp><term>crew</term></termGrp>'
        '</languageGrp><languageGrp><language lang="DE"/><termGrp><term>Besatzung</term>'
        '<descripGrp><descrip type="Status">Entwurf</descrip></descripGrp></termGrp>'
        "</languageGrp></conceptGrp></mtf>"
    )
    with answering(tmp_path / "terms.xml", approve):
        command(parts, "import_terms")
    assert list(glossary_of(project).current.terms) == [CREW]
