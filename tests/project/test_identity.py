import hashlib
import os
import shutil
from pathlib import Path

import pytest

from catdesk.database import DamagedFileError
from catdesk.project.backups import KEPT, back_up, backups_of, restore
from catdesk.project.privacy import erase_log
from catdesk.project.project import Project
from tests.projects import make_project, targets, translate

FIRST_RELEASE = Path(__file__).parents[1] / "stored/1/job.catdesk"


def short(text):
    return hashlib.sha256(str(text).encode()).hexdigest()[:16]


@pytest.fixture(params=["today", "first release"])
def job(request, tmp_path, home):
    """A project with one backup."""
    folder = tmp_path / "jobs/first"
    folder.mkdir(parents=True)
    if request.param == "today":
        with make_project(folder, "One.") as project:
            back_up(project)
        return project.path
    path = shutil.copy(FIRST_RELEASE, folder / "job.catdesk")
    backups = home / "backups" / short(stored_uuid(path))
    backups.mkdir(parents=True)
    place = short(os.path.normcase(path.resolve()))
    shutil.copy(path, backups / f"{place}_1700000000000000000.backup")
    return path


def stored_uuid(path):
    with Project(path, writable=False) as project:
        return project.uuid


def worked_on(path):
    with Project(path) as project:
        translate(project, "Eins.")
        return project.uuid


@pytest.mark.parametrize("place", ["first/copy.catdesk", "second/job.catdesk"])
@pytest.mark.parametrize("copy_first", [True, False])
def test_a_copy_is_a_project_of_its_own_whichever_is_opened_first(job, place, copy_first):
    own, copy = stored_uuid(job), job.parents[1] / place
    copy.parent.mkdir(exist_ok=True)
    shutil.copy2(job, copy)
    uuids = {path: worked_on(path) for path in ([copy, job] if copy_first else [job, copy])}
    assert uuids[job] == own != uuids[copy] == worked_on(copy)
    with Project(copy) as project:
        erase_log(project)
        assert project.uuids == [own, uuids[copy]]
    assert (len(backups_of(job)), backups_of(copy)) == (1, [])


def test_a_copy_is_known_although_its_original_was_moved(job):
    own = worked_on(job)
    copy = shutil.copy(job, job.with_name("copy.catdesk"))
    (job.parent / "done").mkdir()
    moved = job.rename(job.parent / "done/moved.catdesk")
    assert worked_on(copy) != own == worked_on(moved)


@pytest.mark.parametrize("to_another_disk", [False, True])
def test_backups_follow_a_moved_project_and_not_its_old_name(job, to_another_disk):
    own, moved = stored_uuid(job), job.with_name("moved.catdesk")
    if to_another_disk:
        shutil.copy(job, moved)
        job.unlink()
    else:
        job.rename(moved)
    with make_project(job.parent, "Another client.") as other:
        assert backups_of(other.path) == []
        for _ in range(KEPT + 1):
            back_up(other)
    assert len(backups_of(moved)) == 1
    with Project(moved) as project:
        assert project.uuid == own
        erase_log(project)
    assert (backups_of(moved), len(backups_of(job))) == ([], KEPT)


def test_a_project_that_a_sync_client_replaced_stays_itself(job):
    own = worked_on(job)
    shutil.copy(job, job.with_name("download")).replace(job)
    assert worked_on(job) == own


def test_saving_as_makes_a_project_of_its_own(job):
    with Project(job) as project:
        own = project.uuid
        project.save_as(job.with_name("second.catdesk"))
        erase_log(project)
    assert worked_on(job) == own != project.uuid == worked_on(project.path)
    assert len(backups_of(job)) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:20000], lambda data: bytes(len(data))])
def test_a_damaged_project_is_offered_its_backups(job, damage):
    job.write_bytes(damage(job.read_bytes()))
    with pytest.raises(DamagedFileError):
        Project(job)
    (backup,) = backups_of(job)
    assert worked_on(restore(backup, job)) != stored_uuid(backup.path)
    assert backups_of(job) == [backup]


def test_the_newest_of_a_few_backups_is_found_after_a_move_and_total_damage(job):
    with Project(job) as project:
        for number in range(KEPT + 2):
            translate(project, f"Fassung {number}")
            back_up(project)
    moved = job.rename(job.with_name("moved.catdesk"))
    moved.write_bytes(b"nothing left")
    backups = backups_of(moved)
    assert len(backups) == KEPT
    with Project(restore(backups[0], moved)) as restored:
        assert targets(restored)[0] == f"Fassung {KEPT + 1}"


def test_opening_a_copy_without_changing_it_leaves_its_bytes(job):
    worked_on(job)
    copy = shutil.copy(job, job.with_name("copy.catdesk"))
    with Project(copy) as project:
        first = project.uuid
    assert copy.read_bytes() == job.read_bytes()
    assert worked_on(copy) == first
