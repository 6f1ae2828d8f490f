import pytest

from catdesk.editing.aids.terms import TermWork, insert_term, next_term
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.project.events import Cause
from catdesk.project.phases import Phase, read_phase_times
from catdesk.text.tagged import Text
from tests.clock import ManualClock
from tests.projects import make_project, translate
from tests.sessions import session_of

TERMS = (
    Term("crew", "Team", TermKind.FORBIDDEN),
    Term("crew", "Besatzung"),
    Term("crew", "Mannschaft"),
    Term("inflatable", "aufblasbar"),
    Term("iPad", "iPad", TermKind.DO_NOT_TRANSLATE),
)


@pytest.fixture
def editor(tmp_path):
    source = "The crew has an inflatable iPad."
    project = make_project(tmp_path, source, clock=ManualClock())
    with session_of(project, suggestions=False) as session:
        editor = session.editor
        editor.enter(1)
        yield editor


def write(editor, typed):
    """The cursor stands at the bar."""
    before, _, after = typed.partition("|")
    editor.replace_target(Text.from_markup(before + after), Cause.TYPED)
    editor.move_cursor(len(Text.from_markup(before)))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("|", "Besatzung"),
        ("Die|", "Die Besatzung"),
        ("Die |hat", "Die Besatzung hat"),
        ("Die <1>|</1>", "Die <1>Besatzung</1>"),
        ("Die ma|", "Die Mannschaft"),
        ("Das Thema|", "Das Thema Besatzung"),
        ("Die Mannschaft|", "Die Mannschaft aufblasbar"),
        ("|, die Mannschaften", "Aufblasbar, die Mannschaften"),
        ("Ja. Aufb|", "Ja. Aufblasbar"),
        ("| aufblasbarer Besatzung", "iPad aufblasbarer Besatzung"),
    ],
)
def test_the_next_term_is_the_one_begun_or_the_first_missing(editor, typed, expected):
    glossary = Glossary(TERMS, editor.project.languages)
    write(editor, typed)
    insert_term(editor, next_term(editor, glossary, glossary.find(editor.active.source.plain)))
    assert str(editor.active.target) == expected


def test_a_term_replaces_the_selection(editor):
    write(editor, "Das Team da|")
    editor.move_cursor(4, 8)
    insert_term(editor, TERMS[1])
    assert str(editor.active.target) == "Das Besatzung da"


def test_term_work_is_timed_by_phase_without_a_long_break(editor):
    project = editor.project
    work = TermWork(project, project.segments)
    project.clock.advance(2000)
    work.searched()
    project.clock.advance(30_000)
    work.updated(0)
    work.updated(3)
    translate(project, "Ja.")
    project.clock.advance(3_600_000)
    work.updated(1)
    with project.reading() as db:
        spells = [(s.phase, s.duration_ms, s.entries) for s in read_phase_times(db).values()]
    assert spells[1:] == [
        (Phase.VOCABULARY_SEARCH, 2000, None),
        (Phase.FIRST_DICTIONARY_UPDATE, 30_000, 3),
        (Phase.SECOND_DICTIONARY_UPDATE, 300_000, 1),
    ]
