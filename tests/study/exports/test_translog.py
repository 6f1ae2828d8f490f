import random

import pytest
from lxml import etree

from catdesk.errors import CatdeskError
from catdesk.project.events import Cause, Kind
from catdesk.study.exports.folder import ExportOptions, export_study
from catdesk.study.exports.translog.logfile import translog_xml
from catdesk.study.exports.translog.sessions import sessions_of
from catdesk.text.tagged import Text
from tests.study.scripted import Script, as_trial, shared_trial

ONLY_LOGS = ExportOptions(csv=False, xlsx=False, translog=True)


def characters(log, name):
    return "".join(each.get("Value") for each in log.find(name))


def played(log):
    """The text that the keys lead to."""
    text = characters(log, "TargetTextChar")
    for key in log.iter("Key"):
        at = int(key.get("Cursor"))
        if key.get("Type") == "delete":
            assert text[at : at + int(key.get("Block"))] == key.get("Text")
            text = text[:at] + text[at + int(key.get("Block")) :]
        elif key.get("Type") != "navi":
            text = (
                text[:at] + ("\n" if key.get("Type") == "return" else key.get("Value")) + text[at:]
            )
    return text


def log_of(study):
    (session,) = sessions_of(study, "T1")
    return etree.fromstring(translog_xml(study, session))


def test_our_logs_are_played_like_a_real_one_and_use_its_elements(shared, tmp_path):
    real = etree.parse(shared / "formats" / "logs" / "translogtoolset-i.xml").getroot()
    assert played(real).strip() == characters(real, "FinalTextChar").strip()

    def vocabulary(log):
        paths = {
            node: "/".join(a.tag for a in (node, *node.iterancestors())) for node in log.iter()
        }
        return {(path, name) for node, path in paths.items() for name in ("", *node.attrib)}

    export_study(shared_trial(), tmp_path, ONLY_LOGS)
    logs = [etree.parse(path).getroot() for path in sorted(tmp_path.glob("translog/T1_*.xml"))]
    assert len(logs) == 4
    for log in logs:
        assert played(log) == characters(log, "FinalTextChar") == log.findtext("FinalTextUTF8")
        new = {path.split("/")[0] + name for path, name in vocabulary(log) - vocabulary(real)}
        assert {name for name in new if not name.startswith(("Languages", "CharPos"))} == {
            "KeyCause"
        }


@pytest.mark.parametrize("seed", range(4))
def test_any_editing_plays_back_to_the_stored_targets(tmp_path, seed):
    chance = random.Random(seed)
    script = Script(tmp_path / "job.catdesk", {"a.txt": ["One.", "Two.", "Three."]})
    script.enter(0)
    for _ in range(80):
        script.enter(chance.randrange(3), after=10)
        length = len(script.editor.active.target)
        script.editor.move_cursor(chance.randint(0, length), chance.randint(0, length))
        piece = Text.from_markup(chance.choice(["a", "é😀", "", "\n", "<1/>", '<&">', "x y z"]))
        script.editor.insert(piece, chance.choice([Cause.TYPED, Cause.PASTED]))
        if chance.random() < 0.1:
            other = chance.choice(script.project.segments)
            script.project.set_target(other.id, Text.of("again"), Cause.REPLACEMENT)
        if chance.random() < 0.1:
            script.enter(None)
            script.project.log.keystrokes = not script.project.log.keystrokes
    study = script.finish()
    assert played(log_of(study)) == "\n".join(s.target.plain for s in study.tasks[0].segments)


def test_the_clock_is_the_tasks_working_time(tmp_path):
    script = Script(tmp_path / "job.catdesk", {"a.txt": ["One\x02 {é}."]})
    script.start_task(1)
    script.enter(0, after=1000)
    script.note(Kind.PAUSE)
    script.note(Kind.RESUME, after=60_000)
    script.type("a", after=500)
    script.backspace(after=200)
    script.note(Kind.TASK_FINISH, after=300)
    events = log_of(as_trial(script.finish())).find("Events")
    found = [(each.get("Time"), each.get("Value")) for each in events]
    assert found == [("0", "START"), ("1500", "a"), ("1700", "[Back]"), ("2000", "STOP")]


def test_a_log_is_never_for_publication(tmp_path):
    with pytest.raises(CatdeskError, match="holds the text"):
        export_study(shared_trial(), tmp_path, ExportOptions(translog=True, publication=True))
