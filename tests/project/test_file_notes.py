"""What a bilingual file says about a unit stays with the unit, and goes with it."""

from dataclasses import replace

from catdesk.project.events import Cause
from catdesk.project.project import Project
from tests.projects import translate

XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" datatype="plaintext" source-language="en" target-language="de"><body>
<trans-unit id="1" maxwidth="8" size-unit="char"><source>{}</source>{}</trans-unit>
</body></file></xliff>"""


def test_a_limit_of_length_outlasts_the_note(run, tmp_path):
    path, sent = tmp_path / "job.catdesk", tmp_path / "a.xlf"
    sent.write_text(XLIFF.format("Save", ""))
    run("new", path, sent)
    with Project(path) as project:
        translate(project, "Abspeichern")
        project.change(replace(project.segments[0], note="Is this a button?"), Cause.TYPED)
    assert "the limit is 8" in run("check", path).stdout


def test_erasing_an_undone_update_takes_its_files_notes_and_drafts(run, tmp_path):
    path, sent = tmp_path / "job.catdesk", tmp_path / "a.xlf"
    sent.write_text(XLIFF.format("Save", ""))
    run("new", path, sent)
    offered = "<note>Quokka</note><alt-trans><target>Numbat</target></alt-trans>"
    sent.write_text(XLIFF.format("Buy it all", offered))
    run("update", path, sent)
    with Project(path) as project:
        translate(project, "Kaufen")
        project.change(replace(project.segments[0], note=""), Cause.TYPED)
        paragraph = project.segments[0].paragraph
        assert (paragraph.draft, "Quokka" in paragraph.file_note) == ("Numbat", True)
    run("update", path, "--undo")
    run("log", path, "--erase")
    assert [w for w in (b"Kaufen", b"Quokka", b"Numbat") if w in path.read_bytes()] == [b"Kaufen"]
