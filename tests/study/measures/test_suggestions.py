import pytest

from catdesk.predict.suggestion import Ending, Suggestion, Word
from catdesk.study.measures.acceptance import acceptance_in
from catdesk.study.measures.results import measure
from catdesk.study.measures.suggestions import WordOutcome, shown_words
from tests.study.scripted import Script


@pytest.fixture
def script(tmp_path):
    script = Script(tmp_path / "job.catdesk", {"a.txt": ["One two three."]})
    script.enter(0)
    return script


def log_of(script):
    script.confirm()
    return list(script.finish().events("T1"))


def test_every_word_shown_has_one_outcome(script):
    script.suggest("Eins", " zwei", " drei", " vier")
    script.accept()
    script.type(" zwei x")
    script.suggest(" fünf", " sechs", confidence=0.1)
    script.editor.completion.dismiss()
    log = log_of(script)
    assert {word.text: word.outcome for word in shown_words(log)} == {
        "Eins": WordOutcome.ACCEPTED,
        " zwei": WordOutcome.TYPED_THROUGH,
        " drei": WordOutcome.REJECTED,
        " vier": WordOutcome.NEVER_REACHED,
        " fünf": WordOutcome.DISMISSED,
        " sechs": WordOutcome.NEVER_REACHED,
    }
    acceptance = acceptance_in(log)
    assert acceptance.words.acceptance == pytest.approx(2 / 3)
    assert acceptance.by_level["likely"].mean_confidence == pytest.approx(0.9)
    assert acceptance.by_level["doubtful"].acceptance is None


def test_a_completion_inside_a_word_is_counted_apart(script):
    script.type("Ei")
    script.suggest("ns", " zwei")
    script.accept()
    script.type("!")
    acceptance = acceptance_in(log_of(script))
    assert (acceptance.mid_word.acceptance, acceptance.words.acceptance) == (1, 0)


def test_an_accepted_word_survives_unless_it_is_changed_or_grows(script):
    script.suggest("Eins", " zwei", " drei", " vier")
    for _ in range(4):
        script.accept()
    script.type("zig")
    script.editor.move_cursor(len("Eins zwei"))
    script.backspace()
    script.editor.move_cursor(0)
    script.type("Und ")
    survived = {word.text: word.survived for word in shown_words(log_of(script))}
    assert survived == {"Eins": True, " zwei": False, " drei": True, " vier": False}


def test_taking_a_whole_suggestion_is_one_keystroke_while_more_is_arriving(tmp_path):
    script = Script(tmp_path / "all.catdesk", {"a.txt": ["One two three four."]})
    script.enter(0)
    words = tuple(Word(word, 0.5, 0.9) for word in ("Eins", " zwei", " drei", " vier"))
    script.editor.offer(Suggestion(script.request, words[:2], Ending.STREAMING))
    script.editor.accept_all()
    for count in (3, 4):
        script.editor.offer(Suggestion(script.request, words[:count], Ending.STREAMING))
    script.confirm()
    (segment,) = measure(script.finish()).tasks[0].segments
    assert segment.segment.target.plain.startswith("Eins zwei")
    assert segment.keystrokes == 1
