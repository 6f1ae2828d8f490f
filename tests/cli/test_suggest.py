"""Suggestions and machine translation, with what the project knows."""

import json

import pytest

from catdesk.project.project import Project
from tests.models import small_model
from tests.projects import translate

MODEL = ("--model", small_model())
SOURCES = (
    "The tenant is liable for any damage to the building and its fittings.",
    "The tenant is not liable for any damage to the building and its fittings.",
    'Please send the <b>invoice</b> with the word "urgent".',
)
CONFIRMED = "Der Mieter haftet für alle Schäden am Gebäude und seiner Ausstattung."


@pytest.fixture
def job(run, tmp_path):
    document, terms, path = (tmp_path / name for name in ("a.html", "terms.csv", "job.catdesk"))
    document.write_text("".join(f"<p>{source}</p>" for source in SOURCES))
    terms.write_text("en,de\ninvoice,Faktura\n")
    run("new", path, document, "--from", "en", "--to", "de")
    run("glossary", "import", path, terms)
    with Project(path) as project:
        translate(project, CONFIRMED)
    return path


def targets(path):
    with Project(path) as project:
        return [str(segment.target) for segment in project.segments]


def test_suggest_prints_the_continuation_and_changes_nothing(run, job):
    before = job.read_bytes()
    found = json.loads(run("suggest", job, "2", "--typed", "Der Mie", *MODEL, "--json").stdout)
    assert found["text"].startswith("ter haftet nicht")
    assert found["text"].endswith("seiner Ausstattung.")
    assert "".join(word["text"] for word in found["words"]) == found["text"]
    for word in found["words"]:
        assert (word["level"] == "likely") == (word["confidence"] >= 0.7)
    assert "no segment 4" in run("suggest", job, "4", *MODEL, code=1).stderr
    assert job.read_bytes() == before


def test_machine_translation_follows_the_job_and_keeps_the_meaning(run, job):
    run("pretranslate", job, "--with", "mt", *MODEL)
    _, negated, invoice = targets(job)
    assert "nicht" in negated and negated.endswith("am Gebäude und seiner Ausstattung.")
    assert ">Faktura<" in invoice and "„" in invoice


def test_plain_machine_translation_is_the_bare_model(run, job):
    run("pretranslate", job, "--with", "mt", "--plain", *MODEL)
    _, negated, invoice = targets(job)
    assert "seiner Ausstattung" not in negated and "Rechnung" in invoice


def test_a_files_machine_translation_is_followed_after_it_has_been_deleted(run, tmp_path):
    document, path = tmp_path / "a.xlf", tmp_path / "job.catdesk"
    draft = "Die beiden Männer haben die Stadt mit der Bahn verlassen."
    document.write_text(
        '<xliff version="1.2"><file source-language="en" target-language="de"><body>'
        '<trans-unit id="1"><source>The two men left the city by train.</source>'
        f"<target>{draft}</target></trans-unit></body></file></xliff>",
        encoding="utf-8",
    )
    run("new", path, document)
    with Project(path) as project:
        translate(project, "Beide", confirm=False)
    printed = run("suggest", path, "1", "--typed", "Beide Herren haben", *MODEL).stdout
    assert printed == " die Stadt mit der Bahn verlassen.\n"
