"""Choosing, downloading and removing models, and saying why there are no suggestions."""

from pathlib import PurePath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from catdesk.editing.model.status import ModelState
from catdesk.predict.models.catalogue import entries
from catdesk.predict.models.install import install as install_model
from catdesk.predict.models.store import ModelAbsentError, find_model
from catdesk.text.languages import LanguagePair
from catdesk.ui.commands import Menu
from catdesk.ui.models.dialog import ModelDialog
from catdesk.ui.models.offer import ModelOffer, terms_of
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.widgets.layouts import named
from catdesk.ui.widgets.messages import answered, ask, reporting
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


def install(parts: WindowParts) -> None:
    session, editor, languages = (
        parts.session,
        parts.session.editor,
        parts.session.project.languages,
    )

    def use(name: str | None) -> None:
        changed = name != editor.aids.model
        session.choose_aids(model=name)
        if not changed:
            session.load_model(name)
        parts.grid.setFocus()

    def manage() -> None:
        in_use = session.model.name if session.model.state is ModelState.READY else None
        dialog = ModelDialog(parts.window, languages, in_use)
        if answered(dialog):
            use(dialog.chosen)
        elif in_use in dialog.removed:
            use(None)

    def show_state() -> None:
        model = session.model
        texts = {
            ModelState.LOADING: tr("Loading the model…"),
            ModelState.READY: tr("Model: {}").format(PurePath(model.name).name),
        }
        text = texts.get(model.state, tr("No model"))
        state.setText(plain_caption(text if editor.aids.suggestions else tr("Suggestions are off")))
        missing = editor.aids.suggestions and model.state not in texts and model.message
        offer.follow(model if missing else None)

    offer = ModelOffer(languages)
    offer.installed.connect(use)
    offer.others_wanted.connect(manage)
    parts.stage.add_bar(offer)
    parts.closing.connect(offer.stop)
    state = named(QToolButton(autoRaise=True), tr("Model"))
    state.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    parts.window.statusBar().insertPermanentWidget(0, state)
    state.clicked.connect(
        parts.commands.add("models", Menu.SUGGESTION, tr("Mo&dels…"), manage).trigger
    )
    session.model_changed.connect(show_state)
    editor.aids_changed.connect(show_state)
    show_state()


def ensure_model(parent: QWidget, name: str, languages: LanguagePair) -> bool:
    """True once the model is on this computer; if it is not, its download is offered."""
    try:
        if find_model(name).is_intact():
            return True
    except ModelAbsentError:
        pass
    known = [terms_of(o) for o in entries() if o.name == name][:1]
    question = tr("The model {} is needed. Download it from huggingface.co?").format(
        name + "".join(f" ({terms})" for terms in known)
    )
    with reporting(parent):
        if ask(parent, question, tr("Download")):
            title = tr("Downloading {}…").format(name)
            return bool(
                run_with_progress(parent, title, lambda p: install_model(name, languages, p))
            )
    return False
