import json
import shutil
from pathlib import Path

import openpyxl
import polib
import pytest

from catdesk.checks.spelling.dictionaries import open_speller
from catdesk.editing.jobs.clients import client_named
from catdesk.editing.session import open_session
from catdesk.project.attachments import client_folder
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.project.splitting import merge
from tests.memories import make_tmx
from tests.projects import sources, targets, translate

EN_DE = ("--from", "en", "--to", "de")
VALVE, VENTIL = "Open the red valve.", "Öffnen Sie das rote Ventil."
PO = r"""msgid ""
msgstr "Language: de\nContent-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=n != 1;\n"

msgid "Open it."
msgstr "{}"

msgid "One file"
msgid_plural "Some files"
msgstr[0] ""
msgstr[1] ""
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(f"{VALVE} Wait a minute.\n\nCall us.")


@pytest.fixture
def shown(run):
    return lambda *arguments: json.loads(run(*arguments, "--json").stdout)


@pytest.fixture
def first(run):
    """Acme's first job, with one segment confirmed and one term added."""
    run("new", "first.catdesk", "a.txt", *EN_DE, "--client", "Acme / Co")
    confirm("first.catdesk", VENTIL)
    run("glossary", "add", "first.catdesk", "valve", "Ventil")


@pytest.fixture
def known(run, shown):
    """What a new job gets: its words that match exactly, and its terms."""

    def known(*options):
        Path("next.catdesk").unlink(missing_ok=True)
        run("new", "next.catdesk", "a.txt", *options)
        bands = shown("count", "next.catdesk")["bands"]
        terms = [term["target"] for term in shown("glossary", "list", "next.catdesk")]
        return bands["context"]["words"] + bands["100"]["words"], terms

    return known


def confirm(path, *markup):
    with open_session(Path(path)) as session:
        translate(session.project, *markup)


def test_the_second_job_has_the_firsts_work_and_nobody_elses_job_has(first, known):
    assert known("--client", "ACME /  co") == (4, ["Ventil"])
    assert known("--client", "Acme / Co", "--from", "en-US", "--to", "de-DE") == (4, ["Ventil"])
    assert known("--client", "Acme / Co", "--to", "fr") == (0, [])
    assert known("--client", "Other", *EN_DE) == (0, [])
    assert known(*EN_DE) == (0, [])


def test_a_clients_own_files_cannot_be_given_to_another(first, run, shown):
    run("new", "other.catdesk", "a.txt", *EN_DE, "--client", "Other")
    acme = shown("client", "show", "Acme / Co")
    for arguments in (
        ("memory", "attach", "other.catdesk", *acme["memories"]),
        ("glossary", "attach", "other.catdesk", *acme["glossaries"]),
        ("client", "add", "Other", *acme["memories"]),
    ):
        assert "another client" in run(*arguments, code=1).stderr


def test_a_job_starts_from_its_clients_settings_and_files(run, known, shown):
    make_tmx(Path("old.tmx"), (VALVE, VENTIL))
    Path("terms.csv").write_text("en,de\nminute,Minute\n")
    run("glossary", "new", "general.catterms", *EN_DE)
    run("glossary", "add", "general.catterms", "call", "anrufen")
    run("client", "new", "Acme", *EN_DE, "--no-typography", "--skip", "numbers")
    run("client", "add", "Acme", "old.tmx", "terms.csv", "general.catterms")
    run("client", "set", "Acme", "--name", "Apex")
    assert known("--client", "Apex") == (4, ["Minute", "anrufen"])
    with Project(Path("next.catdesk")) as project:
        assert project.setting("typography") is False
        assert "numbers" in project.setting("checks_off")
    run("client", "detach", "Apex", "general.catterms")
    assert known("--client", "Apex") == (4, ["Minute"])
    run("client", "delete", "Apex", "--yes")
    assert shown("client", "list") == []


@pytest.mark.parametrize(
    "arguments",
    [
        ("new", "x" * 260, "a.txt", *EN_DE, "--client", "Acme"),
        ("new", "x.catdesk", "a.txt", *EN_DE, "--client", " "),
        ("new", "x.catdesk", "a.txt", "--client", "Acme"),
        ("client", "new", "Acme", *EN_DE, "--rate", "NaN"),
        ("client", "new", "Acme", *EN_DE, "--weight", "fuzzy=50"),
        ("client", "show", "Acme"),
    ],
)
def test_what_is_refused_leaves_no_client_and_no_project(run, shown, arguments):
    run(*arguments, code=1)
    assert (shown("client", "list"), list(Path().glob("*.catdesk"))) == ([], [])


def test_work_for_the_wrong_client_moves_to_the_right_one(first, run, known, shown, home):
    (wrong,) = shown("client", "show", "Acme / Co")["memories"]
    run("client", "assign", "first.catdesk", "Right")
    assert known("--client", "Acme / Co") == (0, [])
    assert known("--client", "Right") == (4, ["Ventil"])
    assert VENTIL.encode() not in Path(wrong).read_bytes()
    run("client", "assign", "first.catdesk", "--none")
    assert known("--client", "Right") == (0, [])
    assert shown("memory", "list", "first.catdesk") == []
    assert len(shown("glossary", "list", "first.catdesk")) == 1


def test_correcting_the_languages_keeps_the_work_and_moves_it_to_that_pair(first, run, known):
    run("languages", "first.catdesk", "--to", "nl")
    assert known("--client", "Acme / Co") == (0, [])
    assert known("--client", "Acme / Co", "--to", "nl") == (4, ["Ventil"])
    run("export", "first.catdesk", "--into", "out")
    assert VENTIL in Path("out/a.txt").read_text("utf-8-sig")


def test_a_corrected_language_brings_its_own_plural_forms(run):
    Path("a.po").write_text(PO.format(""))
    run("new", "job.catdesk", "a.po", *EN_DE)
    confirm("job.catdesk", "Otwórz.", "Plik")
    run("languages", "job.catdesk", "--to", "pl")
    run("export", "job.catdesk", "--into", "out")
    single, plural = polib.pofile("out/a.po")
    assert (single.msgstr, plural.msgstr_plural[0]) == ("Otwórz.", "Plik")
    assert len(plural.msgstr_plural) == 3


def test_a_file_translated_into_another_language_stops_a_correction(run):
    Path("a.po").write_text(PO.format("Öffnen."))
    run("new", "job.catdesk", "a.po", *EN_DE)
    before = Path("job.catdesk").read_bytes()
    assert "German" in run("languages", "job.catdesk", "--to", "fr", code=1).stderr
    assert Path("job.catdesk").read_bytes() == before


def test_a_copy_for_another_language_has_the_segments_and_no_translation(first, run, shown, known):
    Path("a.po").write_text(PO.format("Öffnen."))
    run("add", "first.catdesk", "a.po")
    with Project(Path("first.catdesk")) as project:
        merge(project, project.segments[0].id)
    run("copy", "first.catdesk", "fr.catdesk", "--to", "fr")
    with Project(Path("fr.catdesk")) as copy:
        assert (sources(copy), set(targets(copy))) == (sources(project), {""})
    assert shown("glossary", "list", "fr.catdesk") == []
    confirm("fr.catdesk", "Ouvrez.", "Appelez-nous.")
    assert known("--client", "Acme / Co", "--to", "fr") == (2, [])
    run("export", "fr.catdesk", "--into", "fr")
    exported = polib.pofile("fr/a.po")
    assert (exported.metadata["Language"], exported[0].msgstr) == ("fr", "")


def test_the_count_has_weighted_words_and_the_clients_price(first, run, shown):
    run("client", "set", "Acme / Co", "--rate", "0,125", "--currency", "EUR")
    run("client", "set", "Acme / Co", "--weight", "context=30%")
    run("new", "next.catdesk", "a.txt", "--client", "Acme / Co")
    count = shown("count", "next.catdesk", "-o", "quote.xlsx")
    assert (count["weighted_words"], count["price"], count["currency"]) == (6.2, 0.78, "EUR")
    *_, total = openpyxl.load_workbook("quote.xlsx")["Quote"].values
    assert total == ("All documents", 9, 6.2, 0.125, 0.78, "EUR")
    assert "6.20 EUR" in run("count", "next.catdesk", "--rate", "1").stdout


def test_only_questions_go_into_the_sheet_and_they_outlive_rearranging(first, run):
    run("questions", "first.catdesk", "-o", "q.xlsx", code=1)
    run("note", "first.catdesk", 1, "Private")
    run("note", "first.catdesk", 3, "=Who is “us”?", "--question")
    Path("a.txt").write_text(f"New.\n\n{VALVE} Wait a minute.\n\nCall us now.")
    run("update", "first.catdesk", "a.txt")
    run("questions", "first.catdesk", "-o", "q.xlsx")
    _, row = openpyxl.load_workbook("q.xlsx").active.values
    assert row[:4] == ("a.txt", 4, "Paragraph 3", "Call us now.")
    assert row[5] == "=Who is “us”?"


def test_a_first_release_project_keeps_its_terms_beside_several_shared_glossaries(run, shown):
    shutil.copy(Path(__file__).parents[1] / "stored/1/job.catdesk", ".")
    Path("terms.csv").write_text("en,de\npump,Pumpe\n")
    run("glossary", "new", "shared.catterms", *EN_DE)
    run("glossary", "attach", "job.catdesk", "terms.csv")
    run("glossary", "attach", "job.catdesk", "shared.catterms", "--write")
    run("glossary", "add", "job.catdesk", "old", "alt")
    listed = [term["target"] for term in shown("glossary", "list", "job.catdesk")]
    assert listed == ["Ventil", "alt", "Pumpe"]
    assert [each["terms"] for each in shown("glossary", "files", "job.catdesk")] == [1, 1]
    assert "only reads" in run("glossary", "remove", "job.catdesk", "pump", code=1).stderr
    with Project(Path("job.catdesk")) as project:
        glossary = glossary_of(project)
        run("glossary", "remove", "shared.catterms", "old")
        glossary.refresh()
        assert len(glossary.terms) == 2
        assert glossary.share_own() == 1
    assert [term["target"] for term in shown("glossary", "list", "shared.catterms")] == ["Ventil"]
    Path("shared.catterms").unlink()
    assert "cannot be found" in run("check", "job.catdesk", code=1).stderr
    run("glossary", "detach", "job.catdesk", "shared.catterms")
    assert len(shown("glossary", "list", "job.catdesk")) == 1


def test_spelling_words_of_a_clients_job_stay_with_that_client(run):
    def misspelled(name):
        found = run("check", f"{name}.catdesk", "--only", "spelling").stdout
        return [word for word in ("Zorblat", "gunwhale") if f"“{word}”" in found]

    for name in ("Acme", "Bolt", "nobody"):
        client = ("--client", name) * name.istitle()
        run("new", f"{name}.catdesk", "a.txt", "--from", "de", "--to", "en", *client)
        with Project(Path(f"{name}.catdesk")) as project:
            translate(project, "The Zorblat has a gunwhale.")
    run("dictionaries", "words", "en", "--add", "gunwhale")
    with Project(Path("Acme.catdesk")) as project:
        open_speller("en", client_folder(project)).learn("Zorblat")
    assert [misspelled(name) for name in ("Acme", "Bolt", "nobody")] == [[], *[["Zorblat"]] * 2]
    assert run("dictionaries", "words", "en", "--client", "acme").stdout == "Zorblat\n"


def test_a_damaged_client_is_named_and_the_others_stay_usable(run, shown):
    for name in ("Acme", "Bolt"):
        run("new", f"{name}.catdesk", "a.txt", *EN_DE, "--client", name)
    record = client_named("Acme").folder / "client.json"
    record.write_text("{")
    assert [each["name"] for each in shown("client", "list")] == ["Bolt"]
    assert f"Acme in {record} is damaged" in run("client", "list").stderr
    for name in ("Bolt", "Cog"):
        run("new", f"{name}2.catdesk", "a.txt", *EN_DE, "--client", name)
    assert (
        str(record) in run("new", "x.catdesk", "a.txt", *EN_DE, "--client", "acme", code=1).stderr
    )


def test_adding_terms_says_which_regions_column_was_taken(run):
    Path("terms.csv").write_text("en,de-DE,de-AT\nJanuary,Januar,Jänner\n", "utf-8")
    run("client", "new", "Acme", *EN_DE)
    assert "not those in de-AT" in run("client", "add", "Acme", "terms.csv").stderr
