import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.trial_faults import survive_kills
from catdesk.errors import CatdeskError
from catdesk.project.backups import back_up
from catdesk.study.trial.key import read_names
from catdesk.study.trial.loading import load_trial
from catdesk.study.trial.merging import DivergedError, MergeResult, merge
from catdesk.study.trial.progress import read_progress
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.withdrawal import withdraw, withdraw_own_file
from tests.projects import EN_DE, make_project
from tests.trials import NAMES, play, playing, sent_trial

RATERS = ("--rater", "R1", "--rater", "R2")


def states(trial):
    return [(each.state, each.finished) for each in read_progress(trial)]


def holding(word, *folders):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if word.encode() in path.read_bytes()]


def test_the_same_file_twice_changes_nothing(tmp_path):
    trial, (path, blank) = sent_trial(tmp_path)
    play(path)
    assert merge(trial, path) == ("T01", MergeResult.MERGED)
    before = trial.path.read_bytes()
    with playing(path):
        pass
    assert merge(trial, path) == ("T01", MergeResult.UNCHANGED)
    assert merge(trial, blank) == ("T02", MergeResult.BLANK)
    assert trial.path.read_bytes() == before
    assert states(trial) == [("finished", 2), ("file not returned", 0)]


def test_a_later_copy_replaces_an_earlier_one_and_not_the_other_way(tmp_path):
    trial, (path, _) = sent_trial(tmp_path)
    play(path, tasks=1)
    early = shutil.copy(path, tmp_path / "early.cattask")
    merge(trial, early)
    assert states(trial)[0] == ("unfinished", 1)
    play(path)
    assert merge(trial, path)[1] is MergeResult.REPLACED
    assert merge(trial, early)[1] is MergeResult.EARLIER
    assert states(trial)[0] == ("finished", 2)
    events = [(each.sitting, each.sequence) for each in load_trial(trial.path).events("T01")]
    assert len(events) == len(set(events)) > 0


def test_a_copy_that_was_worked_in_separately_replaces_only_when_asked(tmp_path):
    trial, (path, _) = sent_trial(tmp_path)
    second = shutil.copy(path, tmp_path / "second.cattask")
    play(path, tasks=1)
    play(second)
    merge(trial, path)
    with pytest.raises(DivergedError, match="two copies"):
        merge(trial, second)
    assert states(trial)[0] == ("unfinished", 1)
    assert merge(trial, second, replace=True)[1] is MergeResult.REPLACED


def test_other_files_are_refused_and_change_nothing(tmp_path):
    trial, (path, _) = sent_trial(tmp_path)
    _, (foreign, _) = sent_trial(tmp_path / "other")
    play(path)
    make_project(tmp_path, "Text.").close()
    cut = tmp_path / "cut.cattask"
    cut.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE events SET kind = 'nonsense' WHERE id = 9")
    before = trial.path.read_bytes()
    for file, fault in (
        (foreign, "another trial"),
        (tmp_path / "job.catdesk", "is a project"),
        (tmp_path / "pump.txt", "not a translator's file"),
        (trial.path, "not a translator's file"),
        (cut, "cut.cattask .* damaged"),
        (path, "damaged. Ask for it again"),
    ):
        with pytest.raises(CatdeskError, match=fault):
            merge(trial, file)
    assert trial.path.read_bytes() == before


def test_withdrawing_leaves_no_byte_of_the_translator(run, tmp_path, home):
    trial, (path, other) = sent_trial(tmp_path)
    with playing(path) as player:
        player.do_task(target="Tatzelwurm")
        back_up(player.run.project)
        session = player.run.project.log.sitting
    merge(trial, shutil.copy(path, tmp_path / f"{NAMES[0]}.cattask"))
    play(path, target="Tatzelwurm")
    late = path.read_bytes()
    play(other)
    merge(trial, path)
    merge(trial, other)
    run("rating", "new", trial.path, "--out", tmp_path / "raters", *RATERS)
    kinds = {name.rpartition(".")[2] for name in holding("Tatzelwurm", tmp_path, home)}
    assert kinds == {"cattrial", "cattask", "backup", "judgements", "rating"}

    assert len(withdraw(trial, "T01")) == 2
    for word in ("Tatzelwurm", NAMES[0], session):
        assert holding(word, tmp_path, home) == []
    assert states(trial) == [("withdrew", 0), ("finished", 2)]
    assert read_names(trial) == {"T02": NAMES[1]}
    assert send_out(trial, tmp_path / "out") == []
    path.write_bytes(late)
    with pytest.raises(CatdeskError, match="has withdrawn"):
        merge(trial, path)


def test_a_translators_own_withdrawal_reaches_the_trial_when_merged(tmp_path, home):
    trial, (path, _) = sent_trial(tmp_path)
    with playing(path) as player:
        player.do_task()
        back_up(player.run.project)
    merge(trial, path)
    withdraw_own_file(path, EN_DE)
    assert holding("Wolpertinger", tmp_path, home) == [trial.path.name]
    assert merge(trial, path)[1] is MergeResult.WITHDRAWN
    assert holding("Wolpertinger", tmp_path, home) == holding("Marzipan", tmp_path, home) == []


def test_a_killed_merge_leaves_the_old_copy_or_the_new_one_whole(tmp_path):
    tally = survive_kills(tmp_path, kills=3)
    assert tally.faults == []
    assert tally.mid_transaction > 0
