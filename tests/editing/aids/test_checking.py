from dataclasses import replace

import pytest

from catdesk.checks.findings import CheckSettings
from catdesk.editing.aids.checking import Checking, chosen_checks
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.projects import make_project


def watch(project):
    check_settings = CheckSettings(project.languages)
    checking = Checking(project, project.segments, check_settings, chosen_checks(project))
    project.changed.connect(checking.follow)
    return checking


def listed(checking, **options):
    return [(segment.id, finding.check) for segment, finding in checking.listed(**options)]


@pytest.fixture
def project(tmp_path):
    with make_project(tmp_path, "Wait 15 days.", "Close it.", "Close it.") as project:
        yield project


def write(project, number, target):
    project.set_target(number, Text.of(target), Cause.TYPED)


def test_findings_follow_changes_to_a_segment_and_to_its_twins(project):
    checking = watch(project)
    write(project, 2, "Zumachen.")
    write(project, 3, "Schließen.")
    assert listed(checking) == [(2, "inconsistent"), (3, "inconsistent"), (1, "empty")]
    write(project, 3, "Zumachen.")
    project.change(replace(project.segment(1), translatable=False), Cause.TYPED)
    assert listed(checking) == []


def test_an_ignored_finding_stays_ignored_until_it_is_about_something_else(project):
    checking = watch(project)
    write(project, 1, "Warte 14 Tage.")
    checking.ignored.set(1, checking.findings(1)[0], True)
    write(project, 1, "Warten Sie 14 Tage.")
    project.save()
    with Project(project.path, writable=False) as again:
        assert watch(again).findings(1) == []
        assert len(watch(again).findings(1, ignored=True)) == 1
    write(project, 1, "Warten Sie 41 Tage.")
    assert (1, "numbers") in listed(checking)


def test_the_less_used_style_of_quotes_is_flagged_and_that_follows_the_majority(tmp_path):
    with make_project(tmp_path, "One thing", "Two things", "Three things") as project:
        checking = watch(project)
        write(project, 1, 'Ein "Ding"')
        write(project, 2, 'Zwei "Dinge"')
        write(project, 3, "Drei Dinge")
        assert listed(checking) == []
        write(project, 3, "Drei „Dinge“")
        assert listed(checking) == [(3, "typography")]
        write(project, 2, "Zwei „Dinge“")
        assert listed(checking) == [(1, "typography")]
        assert "straight quotation marks here" in checking.findings(1)[0].message
        write(project, 1, 'Ein `"Ding"`')
        assert (1, "typography") not in listed(checking)


def test_french_spaces_and_apostrophes_are_compared_but_not_inner_quotes(tmp_path):
    french = LanguagePair("en", "fr")
    with make_project(tmp_path, "Is it water?", "Is it air?", languages=french) as project:
        checking = watch(project)
        write(project, 1, "C’est «\u00a0de “l’eau”\u00a0»\u00a0?")
        write(project, 2, "C'est de l’air ?")
        assert [(s.id, f.subject) for s, f in checking.listed()] == [(2, "'"), (2, " ")]


def test_a_widespread_style_is_reported_a_few_segments_at_a_time(tmp_path):
    with make_project(tmp_path, *(f"Thing {'x' * size}" for size in range(1, 16))) as project:
        checking = watch(project)
        for number in range(1, 16):
            write(project, number, "So geht's" if number <= 7 else "So geht’s")
        assert [number for number, _ in listed(checking)] == [1, 2, 3, 4, 5]
        assert "in 7 segments" in checking.findings(1)[0].message
        write(project, 2, "So geht’s")
        assert [number for number, _ in listed(checking)] == [1, 3, 4, 5, 6]
        checking.cover(project.segments[3:])
        assert [number for number, _ in listed(checking)] == [4, 5, 6, 7]
