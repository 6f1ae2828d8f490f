"""Small real memories and TMX files for tests. Tags are written as <1>, </1> and <2/>."""

from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.memory.store import Memory
from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from tests.projects import EN_DE


def unit(source, target, **details):
    return TranslationUnit(Text.from_markup(source), Text.from_markup(target), **details)


def make_memory(path, *pairs, languages=EN_DE):
    memory = Memory.create(path, languages)
    memory.add(each if isinstance(each, TranslationUnit) else unit(*each) for each in pairs)
    return memory


def make_tmx(path, *pairs, languages=EN_DE):
    write_tmx(path, languages, [unit(*pair) for pair in pairs])
    return path


def pairs_in(memory):
    return [(str(entry.unit.source), str(entry.unit.target)) for entry in memory.entries()]


def translate(editor, row, target):
    """Type a row's target and confirm it."""
    editor.enter(editor.project.segments[row].id)
    editor.replace_target(Text.from_markup(target), Cause.TYPED)
    assert editor.confirm()


def targets(project):
    return [str(segment.target) for segment in project.segments]
