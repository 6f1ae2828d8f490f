"""Getting a model from the window, with a hub on this machine that has only t5-small."""

import shutil

import pytest

from catdesk.editing.policy import Aids
from catdesk.folders import models_folder
from catdesk.predict.models.store import find_model, installed_models
from catdesk.ui.models.offer import ModelOffer
from tests.models import SMALL, small_model
from tests.predict.models.hub import serving
from tests.projects import make_project, targets
from tests.ui.driving import answering, click, press, type_text

PATIENCE = 300_000


@pytest.fixture
def real(monkeypatch, tmp_path):
    """The small model's folder, with no model installed."""
    folder, kernel = find_model(small_model()).folder, models_folder() / ".kernel.json"
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path / "models"))
    if kernel.exists():
        shutil.copy(kernel, models_folder())
    return folder


@pytest.fixture
def parts(real, open_editor, tmp_path, qtbot):
    parts = open_editor(make_project(tmp_path, "The house is small."), Aids())
    qtbot.waitUntil(parts.window.findChild(ModelOffer).isVisible, timeout=PATIENCE)
    return parts


def test_each_model_that_cannot_be_fetched_offers_the_next(parts, real, monkeypatch, qtbot):
    offer = parts.window.findChild(ModelOffer)
    with serving(monkeypatch) as hub:
        hub.models[SMALL] = {path.name: path.read_bytes() for path in real.iterdir()}
        for name, letter in zip(("opus-mt-en-de", "t5-base", "t5-small"), "Das", strict=True):
            assert "MB, licence" in offer.label.text()
            click(offer, f"Download {name}")
            parts.grid.setFocus()
            type_text(letter)
            qtbot.waitUntil(offer.cancel.isHidden, timeout=PATIENCE)
    qtbot.waitUntil(lambda: bool(parts.session.editor.completion.shown), timeout=PATIENCE)
    press("Tab")
    assert (targets(parts.session.project), offer.isVisible()) == (["Das Haus"], False)


def test_a_local_folder_is_used_and_taken_off_the_list_without_being_deleted(parts, real, qtbot):
    def remove(dialog):
        click(dialog, "Remove")
        click(dialog, "Close")

    manage = parts.commands.by_name["models"].action.trigger
    with answering(lambda dialog: click(dialog, "From a folder"), real):
        manage()
    qtbot.waitUntil(lambda: bool(parts.session.editor.completion.shown), timeout=PATIENCE)
    with answering(remove, "Remove"):
        manage()
    qtbot.waitUntil(parts.window.findChild(ModelOffer).isVisible, timeout=PATIENCE)
    assert (installed_models(), (real / "config.json").exists()) == ([], True)
