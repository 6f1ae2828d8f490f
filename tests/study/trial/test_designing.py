from dataclasses import replace

import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.study.data import Role
from catdesk.study.trial import key
from catdesk.study.trial.advice import advise
from catdesk.study.trial.describing import settings_of
from catdesk.study.trial.file import Trial
from catdesk.study.trial.machine import import_output, read_outputs
from catdesk.study.trial.questionnaire import read_questions, write_questions
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.texts import add_texts, remove_text, write_sources
from catdesk.text.tagged import Text
from tests.projects import EN_DE
from tests.trials import NAMES, design_trial, sent_trial, write_texts


@pytest.fixture
def trial(tmp_path):
    return Trial.create(tmp_path / "study.cattrial", EN_DE)


def differences(design):
    settings = [dict(settings_of(each, design)) for each in design.conditions]
    return {label for label in settings[0] if len({own[label] for own in settings}) > 1}


def imported(trial):
    return [[str(t) for t in output.targets] for output in read_outputs(trial).values()]


def test_the_standard_conditions_differ_in_their_mode_alone_and_do_not_learn(trial):
    assert differences(trial.design) == {"Mode"}
    aids = [each.policy(None, ()).aids for each in trial.design.conditions]
    assert [each.suggestions for each in aids] == [False, False, True]
    assert not any(each.learning or each.refitting or each.machine_translation for each in aids)


def test_a_changed_setting_is_a_listed_difference(trial):
    learner = replace(trial.design.condition("interactive"), name="learner", learning=True)
    assert differences(trial.design.with_condition(None, learner)) == {"Mode", "Learning"}


def test_the_same_text_under_another_name_is_refused_with_its_batch(trial, tmp_path):
    pump, train, _ = write_texts(tmp_path)
    add_texts(trial, [pump])
    copy = tmp_path / "copy.md"
    copy.write_text(pump.read_text().replace("\n\n", " "))
    with pytest.raises(CatdeskError, match="same text as “pump”"):
        add_texts(trial, [train, copy])
    assert [text.name for text in Trial(trial.path).design.texts] == ["pump"]


def test_a_refused_change_leaves_the_object_as_the_file_is(trial, tmp_path):
    add_texts(trial, write_texts(tmp_path)[:1])
    (tmp_path / "pump.md").write_text("Another text.")
    with pytest.raises(CatdeskError, match="already has a text named"):
        add_texts(trial, [tmp_path / "train.txt", tmp_path / "pump.md"])
    assert len(trial.design.texts) == 1


def test_a_small_unbalanced_design_is_called_so(trial, tmp_path):
    assert len(advise(trial).obstacles) == 2
    add_texts(trial, write_texts(tmp_path))
    key.add_translators(trial, NAMES[:2])
    advice = advise(trial)
    assert not advice.obstacles
    assert [warning.split(":")[0] for warning in advice.warnings[:3]] == [
        "Too small",
        "Few texts",
        "Unbalanced",
    ]
    assert f"{advice.detectable_saving:.0%}" in advice.power


def test_a_large_balanced_design_gets_no_warning(trial, tmp_path):
    texts = {f"t{t}": [f"Line {n} of text {t}." for n in range(60)] for t in range(18)}
    paths = write_texts(tmp_path, texts)
    add_texts(trial, paths[:3], role=Role.WARM_UP)
    add_texts(trial, paths[3:])
    key.add_translators(trial, [f"n{n}" for n in range(12)])
    (warning,) = advise(trial).warnings
    assert "no contact" in warning
    with trial.designing():
        trial.design = replace(trial.design, contact="Room 4")
    assert advise(trial).warnings == ()
    add_texts(trial, write_texts(tmp_path, {"echo": texts["t3"][:30]}), role=Role.WARM_UP)
    assert "“t3” and “echo” also stands in another text" in advise(trial).warnings[0]


def test_sending_freezes_the_design_and_its_rules(tmp_path):
    trial, _ = sent_trial(tmp_path)
    before = trial.path.read_bytes()
    for change in (
        lambda: add_texts(trial, [tmp_path / "garden.txt"]),
        lambda: remove_text(trial, trial.design.texts[0]),
        lambda: key.add_translators(trial, ["late"]),
        lambda: import_output(trial, "post-editing", tmp_path / "other.txt"),
    ):
        with pytest.raises(CatdeskError, match="was frozen"):
            change()
    assert trial.path.read_bytes() == before


def test_a_text_without_the_other_systems_translation_holds_up_sending(tmp_path):
    trial = design_trial(tmp_path)
    add_texts(trial, [tmp_path / "garden.txt"])
    with pytest.raises(CatdeskError, match="translation by other of garden"):
        send_out(trial, tmp_path / "out")
    assert not trial.frozen


def test_sending_again_writes_only_lost_files_and_never_over_another_trials(tmp_path):
    trial, (first, second) = sent_trial(tmp_path)
    kept = first.read_bytes()
    second.unlink()
    assert send_out(trial, tmp_path / "out") == [second]
    other = design_trial(tmp_path / "other")
    with pytest.raises(CatdeskError, match="belongs to another trial"):
        send_out(other, tmp_path / "out")
    assert first.read_bytes() == kept
    assert not other.frozen


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_translated_source_lines_find_their_segments(trial, tmp_path, encoding):
    add_texts(trial, write_texts(tmp_path, {"a": ["One is here. Two is here."], "b": ["Three."]}))
    assert write_sources(trial, tmp_path / "lines.txt") == 3
    lines = (tmp_path / "lines.txt").read_text().upper().replace("\n", "ü\r\n")
    (tmp_path / "mt.txt").write_bytes(lines.encode(encoding))
    import_output(trial, "post-editing", tmp_path / "mt.txt")
    assert imported(trial) == [["ONE IS HERE.ü", "TWO IS HERE.ü"], ["THREE.ü"]]


def test_a_line_for_each_paragraph_is_cut_only_where_the_sentences_agree(trial, tmp_path):
    add_texts(trial, write_texts(tmp_path, {"a": ["One is here. Two is here.", "Three."]}))
    output = tmp_path / "mt.txt"
    for lines, fault in (("Eins und zwei.\nDrei.", "line 1"), ("Eins.", "has 1 lines")):
        output.write_text(lines)
        with pytest.raises(CatdeskError, match=fault):
            import_output(trial, "post-editing", output)
    output.write_text("Eins ist da. Zwei ist da.\nDrei.")
    import_output(trial, "post-editing", output)
    assert imported(trial) == [["Eins ist da.", "Zwei ist da.", "Drei."]]


def test_a_tmx_is_matched_by_source_and_keeps_its_tags(trial, tmp_path):
    (tmp_path / "a.html").write_text("<p>Open the <b>blue</b> valve.</p><p>Go now. Stop here.</p>")
    add_texts(trial, [tmp_path / "a.html", write_texts(tmp_path)[0]])
    pairs = (
        ("Go now. Stop here.", "Geh jetzt. Halte hier."),
        ("Open the <1>blue</1> valve.", "Das <1>blaue</1> Ventil öffnen."),
    )
    units = [TranslationUnit(*map(Text.from_markup, pair)) for pair in pairs]
    write_tmx(tmp_path / "mt.tmx", EN_DE, units)
    assert [t.name for t in import_output(trial, "post-editing", tmp_path / "mt.tmx")] == ["a"]
    assert imported(trial) == [["Das <1>blaue</1> Ventil öffnen.", "Geh jetzt.", "Halte hier."]]
    with pytest.raises(CatdeskError, match="lacks 2 of the segments, such as “The pump"):
        import_output(trial, "post-editing", tmp_path / "mt.tmx", text_name="pump")


def test_an_xliffs_targets_reach_only_the_condition_that_post_edits_them(trial, tmp_path):
    path = tmp_path / "job.xlf"
    path.write_text(
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        '<file original="C:/Users/secret/a" source-language="en" target-language="de" '
        'datatype="plaintext"><body><trans-unit id="1"><source>Good day.</source>'
        "<target>Tagchen.</target></trans-unit></body></file></xliff>"
    )
    add_texts(trial, [path])
    key.add_translators(trial, NAMES[:2])
    import_output(trial, "post-editing", path)
    with trial.designing():
        trial.design = replace(trial.design, conditions=trial.design.conditions[:2])
    files = [each.read_bytes() for each in send_out(trial, tmp_path / "out")]
    assert sorted(b"Tagchen" in data for data in files) == [False, True]
    assert not any(b"secret" in data for data in files)


def test_names_are_in_the_key_file_alone_which_a_spreadsheet_may_have_saved(tmp_path):
    trial, files = sent_trial(tmp_path)
    assert not any(NAMES[0].encode() in path.read_bytes() for path in (trial.path, *files))
    key.key_path(trial).write_bytes("Code;Name\r\nT01;Müller\r\nT02;Weiß\r\n".encode("utf-16"))
    assert key.code_of(trial, " müller") == "T01"


def test_the_questions_survive_their_table(trial, tmp_path):
    write_questions(tmp_path / "q.csv", trial.design.questions)
    assert read_questions(tmp_path / "q.csv") == trial.design.questions
    (tmp_path / "q.csv").write_text("when,question\nsometime,Why?")
    with pytest.raises(CatdeskError, match="line 2: “when” must be"):
        read_questions(tmp_path / "q.csv")
