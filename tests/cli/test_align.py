import json

import pytest
from click.testing import CliRunner

from catdesk.cli.main import catdesk
from catdesk.editing.jobs.clients import client_named
from catdesk.memory.store import Memory
from tests.memories import pairs_in
from tests.projects import EN_DE

ALIGN = ("align", "en.html", "de.md", "--from", "en", "--to", "de")
SURE = [("Pump 12", "Pumpe 12"), ("Then call 112 at once.", "Rufen Sie dann sofort 112 an.")]


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    english = "<h1>Pump 12</h1><p>Wait at the door for 5 minutes. Then call 112 at once.</p>"
    german = "# Pumpe 12\n\nWarten Sie 8 Minuten an der Tür. Rufen Sie dann sofort 112 an.\n"
    (tmp_path / "en.html").write_text(english)
    (tmp_path / "de.md").write_bytes(german.encode("cp1252"))


def test_only_sure_pairs_enter_and_only_once(run, tmp_path):
    results = [run(*ALIGN, "--into", "m.catmem", "--json") for _ in range(2)]
    first, second = (json.loads(each.stdout) for each in results)
    assert [(each["added"], each["skipped"]) for each in (first, second)] == [(2, 0), (0, 2)]
    assert [pair["doubt"] for pair in first["pairs"]] == [None, "numbers", None]
    assert pairs_in(Memory(tmp_path / "m.catmem")) == SURE
    assert "doubtful pairs 1" in run(*ALIGN, "--into", "m.catmem").stdout


def test_pairs_go_to_a_client(run):
    run("client", "new", "Acme", "--from", "en", "--to", "de")
    run(*ALIGN, "--client", "acme")
    assert pairs_in(Memory(client_named("Acme").memory(EN_DE))) == SURE


@pytest.mark.parametrize(
    "line",
    [
        "en.html de.md --to de --into de.md",
        "en.html de.md --to de --into job.catdesk",
        "en.html de.md --to de --into french.catmem",
        "en.html de.md --to de --into de.md/m.catmem",
        "en.html de.md --to en --into m.catmem",
        "en.html en.html --to de --into m.catmem",
        "en.html job.catdesk --to de --into m.catmem",
        "en.html de.md --to de",
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(run, tmp_path, line):
    def files():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}

    run("new", "job.catdesk", "en.html", "--from", "en", "--to", "de")
    run("memory", "new", "french.catmem", "--from", "en", "--to", "fr")
    before = files()
    words = ["align", "--from", "en", *line.split()]
    result = CliRunner().invoke(catdesk, words, catch_exceptions=False)
    assert result.exit_code
    assert "Error: " in result.stderr
    assert files() == before
