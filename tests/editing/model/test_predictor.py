import itertools
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from types import SimpleNamespace

import pytest

from catdesk.editing.model.machine_translation import machine_translate
from catdesk.editing.model.predictor import Predictor
from catdesk.editing.model.status import ModelState
from catdesk.errors import Cancelled
from catdesk.predict.completion.tree import PrefixTree
from catdesk.predict.models.store import ModelError
from catdesk.predict.suggestion import Ending, Extent, Request
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.models import EN_DE, SMALL, small_model

HOUSE = "The house is old."


def started():
    heard = SimpleNamespace(answers=[], statuses=[])
    heard.predictor = Predictor(heard.answers.append, heard.statuses.append)
    return heard


@pytest.fixture(scope="module")
def loaded():
    heard = started()
    heard.predictor.request(Request(HOUSE, "", Extent.ALL))
    heard.predictor.load(small_model(), EN_DE)
    heard.predictor.wait_idle()
    heard.first = (heard.answers[-1], [status.state for status in heard.statuses])
    yield heard
    heard.predictor.close()


@pytest.fixture
def empty():
    heard = started()
    yield heard
    heard.predictor.close()


def ask(heard, source, prefix):
    heard.predictor.request(Request(source, prefix, Extent.ALL))
    assert heard.predictor.wait_idle(120)
    return heard.answers[-1]


def endless(engine):
    yield from itertools.repeat(None)


def test_importing_it_loads_no_torch():
    module = "catdesk.editing.model.machine_translation"
    code = f"import sys, {module}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_request_made_before_loading_is_answered_after_it(loaded):
    answer, states = loaded.first
    assert answer.text == "Das Haus ist alt."
    assert states == [ModelState.LOADING, ModelState.READY]
    assert len(loaded.predictor.status.revision) == 64


def test_only_the_newest_request_is_answered(loaded):
    inside, release = threading.Event(), threading.Event()

    def blocking(engine):
        inside.set()
        release.wait()
        yield

    loaded.predictor.submit(blocking)
    inside.wait()
    loaded.answers.clear()
    for prefix in ("D", "Da", "Das Geb"):
        loaded.predictor.request(Request(HOUSE, prefix))
    release.set()
    loaded.predictor.wait_idle()
    assert {answer.request.prefix for answer in loaded.answers} == {"Das Geb"}


def test_keystrokes_and_other_jobs_get_past_a_long_job_that_can_be_cancelled(loaded):
    def short(engine):
        yield
        return loaded.answers[-1].text

    future = loaded.predictor.submit(endless)
    loaded.predictor.request(Request(HOUSE, "Das Haus i", Extent.ALL))
    assert loaded.predictor.submit(short).result(120) == "st alt."
    assert future.cancel() and loaded.predictor.wait_idle(120)


def test_typing_goes_on_after_a_fault_whose_log_has_no_text(loaded, monkeypatch, caplog):
    secret = "A confidential merger."

    def broken(tree, *_):
        raise ValueError(tree.source.text)

    with monkeypatch.context() as patch:
        patch.setattr(PrefixTree, "grow", broken)
        answer = ask(loaded, secret, "")
    assert (answer.words, answer.ending) == ((), Ending.FINISHED)
    assert "unexpected error (ValueError)" in loaded.predictor.status.message
    assert "ValueError" in caplog.text and "confidential" not in caplog.text
    assert ask(loaded, HOUSE, "Das H").text == "aus ist alt."
    assert (loaded.predictor.status.state, loaded.predictor.status.message) == (
        ModelState.READY,
        "",
    )


def test_a_failing_listener_or_job_does_not_end_the_thread(loaded, monkeypatch):
    def failing(engine):
        yield
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        loaded.predictor.submit(failing).result()
    with monkeypatch.context() as patch:
        patch.setattr(loaded.predictor, "_on_suggestion", lambda _: 1 / 0)
        ask(loaded, HOUSE, "")
    assert ask(loaded, HOUSE, "Das H").text == "aus ist alt."


def test_too_long_a_segment_gets_a_notice(loaded):
    assert ask(loaded, "word " * 5000, "").words == ()
    assert "too long" in loaded.predictor.status.message


def test_without_a_model_it_says_why(empty):
    empty.predictor.load(None, LanguagePair("en", "is"))
    empty.predictor.request(Request(HOUSE, ""))
    assert empty.predictor.wait_idle(60)
    assert empty.predictor.status.state is ModelState.ABSENT
    with pytest.raises(ModelError, match="No model for English → Icelandic"):
        machine_translate(empty.predictor, [Text.of(HOUSE)])


def test_a_damaged_model_fails_with_a_message(empty, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "t5"}')
    (tmp_path / "model.safetensors").write_bytes(b"half a file")
    (tmp_path / "spiece.model").write_bytes(b"half a file")
    empty.predictor.load(str(tmp_path), EN_DE)
    empty.predictor.wait_idle()
    assert empty.predictor.status.state is ModelState.FAILED
    assert "damaged" in empty.predictor.status.message


def test_a_closed_predictor_cancels_jobs(empty):
    empty.predictor.close()
    with pytest.raises(CancelledError):
        empty.predictor.submit(endless).result(60)


def test_machine_translation_names_its_model_and_settings(loaded):
    sources = [Text.from_markup("The house is <1>old</1>."), Text.of("Good morning.")]
    raw = machine_translate(loaded.predictor, sources)
    assert [str(one.target) for one in raw] == ["Das Haus ist <1>alt</1>.", "Guten Morgen."]
    assert (raw[0].model, raw[0].revision) == (SMALL, loaded.predictor.status.revision)
    assert raw[0].settings["beam_width"] == 4


def test_machine_translation_can_be_cancelled(loaded):
    def progress(done, total):
        if total:
            raise Cancelled

    sources = [Text.of(f"Room {number} is free.") for number in range(2000)]
    with pytest.raises(Cancelled):
        machine_translate(loaded.predictor, sources, progress)
    assert loaded.predictor.wait_idle(30)
