"""Downloading, checking and removing models, through the library and through `catdesk models`."""

import json
import random
import shutil
import time

import pytest

from catdesk.errors import Cancelled
from catdesk.folders import models_folder
from catdesk.predict.engine import Engine
from catdesk.predict.models.download import download
from catdesk.predict.models.install import InstallError, chosen_model, install
from catdesk.predict.models.store import ModelError, find_model, installed_models
from tests.models import EN_DE, SMALL, small_model
from tests.predict import tiny
from tests.predict.models.hub import serving

NAME = "acme/tiny"
FILES = {
    "config.json": b'{"model_type": "t5", "vocab_size": 32128}',
    "spiece.model": b"pieces",
    "model.safetensors": random.Random(0).randbytes(2_000_000),
    "tf_model.h5": b"not needed",
}


@pytest.fixture(scope="module")
def real():
    return find_model(small_model()).folder


@pytest.fixture
def hub(real, monkeypatch, tmp_path):
    note = models_folder() / ".kernel.json"
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path / "models"))
    if note.exists():
        shutil.copy(note, models_folder())
    monkeypatch.setattr(time, "sleep", lambda _: None)  # The hub library waits between retries.
    with serving(monkeypatch) as hub:
        hub.models[NAME] = dict(FILES)
        yield hub


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_nothing_is_left():
    assert not [path for path in models_folder().iterdir() if path.is_dir()]


def test_only_the_needed_files_are_fetched_with_progress_in_bytes(hub):
    reports = []
    model = download(NAME, lambda *state: reports.append(state))
    assert sorted(hub.fetched) == ["config.json", "model.safetensors", "spiece.model"]
    assert model.weights.read_bytes() == FILES["model.safetensors"]
    assert reports == sorted(reports) and len(set(reports)) > 5
    assert reports[-1] == (2_000_006, 2_000_006)
    assert installed_models() == [model]


def test_cancelling_leaves_nothing(hub):
    def progress(done, total):
        if done > 500_000:
            raise Cancelled

    with pytest.raises(Cancelled):
        download(NAME, progress)
    assert_nothing_is_left()


@pytest.mark.parametrize(
    ("fault", "words"), [("cut", "cut off"), ("flipped", "damaged on the way")]
)
def test_a_broken_transfer_leaves_nothing_and_can_be_tried_again(hub, fault, words):
    hub.fault = fault
    with pytest.raises(ModelError, match=words):
        download(NAME)
    assert_nothing_is_left()
    hub.fault = None
    assert download(NAME).is_intact()


def test_a_failed_download_keeps_the_earlier_copy(hub):
    model = download(NAME)
    hub.fault = "cut"
    with pytest.raises(ModelError):
        download(NAME)
    assert installed_models() == [model] and model.is_intact()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"config.json": b'{"model_type": "llama"}'}, "Marian .* or T5"),
        ({"config.json": b"<html>Sign in to the guest network</html>"}, "config.json is damaged"),
        ({"config.json": b"\xff\xfe\xfd"}, "config.json is damaged"),
        ({"model.safetensors": None}, "has no model.safetensors or pytorch_model.bin"),
        ({}, "damaged"),
    ],
)
def test_an_unusable_model_is_refused_with_the_cause(hub, change, words):
    hub.models[NAME] |= change
    with pytest.raises(InstallError, match=words):
        install(NAME, EN_DE)
    assert_nothing_is_left()


@pytest.mark.parametrize(("status", "words"), [(403, "refuses it"), (503, "Try again later")])
def test_when_the_default_cannot_be_fetched_the_next_model_is_offered(hub, run, status, words):
    hub.status = status
    output = run("models", "download", "--from", "en", "--to", "de", code=1).output
    assert "Helsinki-NLP/opus-mt-en-de" in output and words in output
    assert "The next model for these languages is google-t5/t5-base" in output


def test_a_model_that_cannot_translate_fails_the_self_check(hub, tmp_path):
    tiny.marian(tmp_path / "random")
    hub.models["Helsinki-NLP/opus-mt-en-de"] = files_of(tmp_path / "random")
    with pytest.raises(InstallError, match="failed its self-check") as raised:
        install("opus-mt-en-de", EN_DE)
    assert raised.value.instead.name == "google-t5/t5-base"
    assert_nothing_is_left()


def test_a_model_with_several_targets_and_no_token_for_this_one_fails(hub, run, tmp_path):
    tiny.marian(folder := tmp_path / "group")
    ids = json.loads((folder / "vocab.json").read_bytes())
    ids[">>srp_Cyrl<<"], ids[">>hrv<<"] = ids.pop("▁fromage"), ids.pop("▁maison")
    (folder / "vocab.json").write_text(json.dumps(ids))
    for target, lacking in (("sl", True), ("sr-Latn", True), ("sr", False)):
        said = run("models", "add", folder, "--from", "fr", "--to", target, code=1).output
        assert ("no token for" in said) == lacking


def test_a_download_works_offline_is_noticed_when_damaged_and_can_be_removed(hub, real, run):
    hub.models[SMALL] = files_of(real)
    assert "is ready for English → German" in run("models", "download", "t5-small").output
    hub.status = 500
    listed = json.loads(run("models", "list", "--from", "en", "--to", "de", "--json").output)
    assert [row["installed"] for row in listed] == [False, False, True]
    assert listed[2] == {
        "name": SMALL,
        "installed": True,
        "megabytes": 243,
        "licence": "Apache-2.0",
        **dict.fromkeys(("token", "chrf", "test_set")),
    }
    model = chosen_model(None, EN_DE)
    with model.weights.open("r+b") as weights:
        weights.seek(100_000_000)
        weights.write(b"rot")
    with pytest.raises(ModelError, match=r"damaged since.*Download it again"):
        Engine(model, EN_DE)
    run("models", "remove", "t5-small")
    assert_nothing_is_left()


def test_a_folder_is_used_in_place_and_never_deleted(hub, real, run):
    run("models", "add", real, "--from", "en", "--to", "de")
    assert chosen_model(None, EN_DE).folder == real
    assert chosen_model(None, EN_DE).label == real.name
    run("models", "remove", real)
    assert not installed_models() and (real / "model.safetensors").exists()


def test_a_model_for_other_languages_fails_the_self_check(hub, real, run):
    output = run("models", "add", real, "--from", "en", "--to", "cs", code=1).output
    assert "failed its self-check for English → Czech" in output


@pytest.mark.parametrize("name", ["..", "../..", "", "nothing/here"])
def test_removing_an_unknown_name_removes_nothing(hub, run, name):
    download(NAME)
    assert "is not installed" in run("models", "remove", name, code=1).output
    assert len(installed_models()) == 1


def test_a_folder_without_a_model_is_refused(hub, run, tmp_path):
    output = run("models", "add", tmp_path, "--from", "en", "--to", "de", code=1).output
    assert "config.json is missing. Choose another folder." in output
