"""What Windows and macOS do differently, as far as it can be acted out anywhere."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QFileOpenEvent

from catdesk.errors import CatdeskError
from catdesk.files import extended_path
from catdesk.predict.models.download import download
from catdesk.ui.application import FinderFiles
from catdesk.ui.windows import open_windows
from tests.predict.models.hub import serving
from tests.projects import make_project
from tests.ui.conftest import closed_windows, open_editor  # noqa: F401


@pytest.fixture
def hold(monkeypatch):
    """Make renaming a file, or onto it, fail so many times as it does on Windows."""

    def hold(held, times):
        replace, refusals = Path.replace, iter(range(times))

        def refusing(source, destination):
            if held in (source, destination) and next(refusals, None) is not None:
                error = PermissionError(13, "Access is denied")
                error.winerror = 5
                raise error
            return replace(source, destination)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(time, "sleep", lambda _: None)

    return hold


def test_a_file_held_for_a_moment_is_replaced_and_one_held_open_is_named(run, tmp_path, hold):
    make_project(tmp_path, "One.").close()
    export = ("export", tmp_path / "job.catdesk", "--into", tmp_path / "out")
    hold(tmp_path / "out/text.txt", 2)
    run(*export)
    hold(tmp_path / "out/text.txt", 99)
    assert "text.txt could not be written: it is open in another" in run(*export, code=1).stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["text.txt"]


def test_a_model_that_is_in_use_stays_whole_when_downloaded_again(monkeypatch, tmp_path, hold):
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path))
    files = {
        "config.json": b'{"model_type": "t5"}',
        "spiece.model": b"a",
        "model.safetensors": b"b",
    }
    with serving(monkeypatch) as hub:
        hub.models["acme/tiny"] = files
        model = download("acme/tiny")
        hold(model.folder, 99)
        with pytest.raises(CatdeskError, match="open in another program"):
            download("acme/tiny")
    assert model.is_intact()


@pytest.mark.parametrize(
    ("path", "extended"),
    [
        (r"C:\a\..\b", r"\\?\C:\b"),
        (r"\\server\share\a", r"\\?\UNC\server\share\a"),
        (r"\\?\C:\b", r"\\?\C:\b"),
    ],
)
def test_a_long_windows_path_is_spelled_without_a_limit(path, extended):
    assert extended_path(path) == extended


def test_json_survives_a_shell_that_is_not_utf8(tmp_path):
    make_project(tmp_path, "Žluťoučký 水.").close()
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "catdesk", "segments", tmp_path / "job.catdesk", "--json"]
    printed = subprocess.check_output(command, env=os.environ | legacy)
    assert json.loads(printed.decode("cp850"))[0]["source"] == "Žluťoučký 水."


def test_macos_does_not_open_the_command_lines_file_a_second_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        Path(name).mkdir()
        make_project(tmp_path / name, "One.").close()
    owner = QObject()
    finder = FinderFiles(owner, ["catdesk", "open", "a/job.catdesk"])
    for name in ("open", "a/job.catdesk", "b/job.catdesk"):
        assert finder.eventFilter(owner, QFileOpenEvent(str(tmp_path / name)))
    assert [window.parts.session.project.path.parent.name for window in open_windows()] == ["b"]


def test_no_default_key_on_macos_is_the_systems_or_serves_twice(open_editor, tmp_path):  # noqa: F811
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("catdesk.ui.commands.sys", type("sys", (), {"platform": "darwin"}))
        commands = open_editor(make_project(tmp_path, "One.")).commands.by_name
    keys = [key for command in commands.values() for key in command.default_keys]
    taken = ("Space", "H", "M", "Tab", "`", "Alt+H", "Alt+M", "Alt+D", "Alt+Esc", "Shift+Q")
    assert not {f"Ctrl+{key}" for key in taken} & set(keys)
    assert len(keys) == len(set(keys))
