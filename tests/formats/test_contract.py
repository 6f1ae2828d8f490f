"""What every format must hold, on our own fixtures and on every shared file."""

import pkgutil
import random
import re
from functools import cache
from importlib import import_module
from pathlib import PurePath

import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.registry import FORMATS, SUFFIXES, read_document, write_document
from catdesk.formats.units import FormatError, Status, Translation, Translations
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.placeholders import protected_spans
from catdesk.text.tagged import Tag, TagKind, Text
from tests.formats import subjects
from tests.formats.contract import ACCENTS, RandomTargets, accented, exported
from tests.shared import shared_files

SUBJECTS = [
    subject
    for module in pkgutil.iter_modules(subjects.__path__)
    for subject in import_module(f"{subjects.__name__}.{module.name}").SUBJECTS
]
OWN = [
    pytest.param(subject, name, cache(build), id=name)
    for subject in SUBJECTS
    for name, build in subject.fixtures.items()
]
SHARED = [
    pytest.param(subject, path and path.name, path and path.read_bytes, id=id_, marks=marks)
    for subject in SUBJECTS
    if subject.shared
    for (path,), marks, id_ in shared_files(*subject.shared)
]
every_document = pytest.mark.parametrize(("subject", "name", "load"), OWN + SHARED)
own_documents = pytest.mark.parametrize(("subject", "name", "load"), OWN)
FUZZ_ROUNDS = 40
# openpyxl, one of the oracles, cannot read the header of one shared original either.
pytestmark = pytest.mark.filterwarnings("ignore:Cannot parse header or footer")


def source_texts(subject, data):
    return (subject.sources or subject.texts)(data)


def test_every_format_has_a_fixture_in_this_suite():
    names = [name for subject in SUBJECTS for name in subject.fixtures]
    assert {SUFFIXES[PurePath(name).suffix] for name in names} == set(FORMATS)


def prose(text):
    """Without the HTML that a program's string may hold, which is not translated."""
    return re.sub(r"<[^<>]*>", "<>", text)


@every_document
def test_units_have_stable_addresses_and_well_nested_tags(subject, name, load):
    units = read_document(name, load(), "de").units
    assert units == read_document(name, load(), "de").units
    assert len({unit.address for unit in units}) == len(units)
    for unit in units:
        tags, closers = unit.source.tags, []
        assert len(set(tags)) == len(tags)
        for tag in tags:
            if tag.kind is TagKind.OPEN:
                closers.append(tag.partner)
            elif tag.kind is TagKind.CLOSE:
                assert closers.pop() == tag
        assert not closers


@every_document
def test_copying_the_source_keeps_text_formatting_and_structure(subject, name, load):
    original = load()
    copy = exported(name, original, lambda unit: unit.source)
    subject.validate(copy)
    assert subject.texts(copy) == source_texts(subject, original)
    assert subject.skeleton(copy) == subject.skeleton(original)


@every_document
def test_no_text_is_missed_and_nothing_else_changes(subject, name, load):
    original = load()
    expected = [text.translate(ACCENTS) for text in source_texts(subject, original)]
    assert expected, "the oracle sees no text"
    translated = exported(name, original, accented)
    subject.validate(translated)
    assert [*map(prose, subject.texts(translated))] == [*map(prose, expected)]
    assert subject.skeleton(translated) == subject.skeleton(original)


@every_document
def test_the_commands_copy_the_source_and_pseudo_translate(run, tmp_path, subject, name, load):
    original, project = load(), tmp_path / "job.catdesk"
    (tmp_path / name).write_bytes(original)
    language = read_document(name, original).target_language or "de"
    run("new", project, tmp_path / name, "--from", "en", "--to", language)
    exports = {}
    for way in ("source", "pseudo"):
        run("pretranslate", project, "--with", way, "--overwrite")
        run("export", project, "--into", tmp_path / way)
        exports[way] = (tmp_path / way / name).read_bytes()
        assert subject.skeleton(exports[way]) == subject.skeleton(original)
    copied, accents = (subject.texts(export) for export in exports.values())
    assert copied == source_texts(subject, original)
    assert [text.translate(ACCENTS) for text in accents] == [
        text.translate(ACCENTS) for text in copied
    ]
    spared = "".join(
        unit.source.plain[start:end]
        for unit in read_document(name, original, language).units
        for start, end in protected_spans(unit.source.plain)
    )
    # Only placeholders, addresses and markup keep their vowels, and a text box is stored twice.
    assert sum(map("".join(map(prose, accents)).count, "aeiou")) <= 2 * sum(
        map(spared.count, "aeiou")
    )


@every_document
@pytest.mark.parametrize(("seed", "language"), [(1, "de"), (2, "ar")])
def test_random_targets_give_a_valid_file_with_all_their_text(subject, name, load, seed, language):
    targets = RandomTargets(seed)
    translated = exported(name, load(), targets, language)
    subject.validate(translated)
    written = "\n".join(subject.texts(translated))
    assert [phrase for phrase in targets.phrases if phrase not in written] == []
    assert read_document(name, translated, language).units


@own_documents
def test_missing_extra_and_crossed_tags_break_no_file(run, tmp_path, subject, name, load):
    path, chance, phrases = tmp_path / "job.catdesk", random.Random(1), []
    (tmp_path / name).write_bytes(load())
    run("new", path, tmp_path / name, "--from", "en", "--to", "de")
    with Project(path) as project, project.together():
        for segment in [each for each in project.segments if each.editable]:
            tags = [*segment.source.tags, Tag(9, TagKind.OPEN), Tag(1, TagKind.CLOSE)]
            parts = []
            for tag in chance.choices(tags, k=len(tags)):
                phrases.append(f"w{len(phrases)}xy")
                parts += [tag, phrases[-1], chance.choice(("", " "))]
            project.set_target(segment.id, Text.join(parts), Cause.REVIEW)
    run("export", path, "--into", tmp_path / "out")
    export = (tmp_path / "out" / name).read_bytes()
    subject.validate(export)
    written = "\n".join(subject.texts(export))
    assert [phrase for phrase in phrases if phrase not in written] == []


@own_documents
def test_units_without_a_translation_stay_as_they_are(subject, name, load):
    original = load()
    contents = read_document(name, original, "de")
    languages = LanguagePair(contents.source_language or "en", contents.target_language or "de")
    untouched = write_document(name, original, Translations({}), languages)
    assert subject.texts(untouched) == subject.texts(original)
    assert subject.skeleton(untouched) == subject.skeleton(original)


@own_documents
def test_a_translation_is_never_written_over_another_source(subject, name, load):
    address = read_document(name, load(), "de").units[0].address
    stale = Translation(Text.of("Another source"), Text.of("Anders"), Status.CONFIRMED)
    with pytest.raises(FormatError, match="no longer match"):
        write_document(name, load(), Translations({address: stale}), LanguagePair("en", "de"))


@own_documents
def test_an_empty_file_is_refused_by_name(subject, name, load):
    with pytest.raises(FormatError, match=f"{name}: The file is empty"):
        read_document(name, b"", "de")


@own_documents
def test_a_damaged_file_is_refused_or_can_be_exported(subject, name, load):
    for seed in range(FUZZ_ROUNDS):
        damaged = subject.damage(load(), random.Random(seed))
        try:
            read_document(name, damaged, "de")
        except CatdeskError as refusal:
            assert str(refusal).startswith(f"{name}: "), seed
        else:
            assert exported(name, damaged, accented), seed
