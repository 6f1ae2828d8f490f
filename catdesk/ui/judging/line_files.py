"""Bringing in another system's line-aligned files."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from catdesk.errors import Cancelled, CatdeskError
from catdesk.project.schema import SUFFIX as PROJECT_SUFFIX
from catdesk.study.judging.corpus import JudgedText, read_post_edits, read_translations
from catdesk.study.judging.eval_set import EvalSet, add_translations, create_standalone
from catdesk.study.judging.store import SUFFIX
from catdesk.study.trial.file import SUFFIX as TRIAL_SUFFIX
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_file
from catdesk.ui.judging.line_order import order_checked
from catdesk.ui.outputs import choose_new_file
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.language_box import LanguageBox
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.widgets.messages import answered
from catdesk.ui.wording import tr


def choose_judged(parent: QWidget) -> Path | None:
    kinds = {tr("Trials, projects and judgements"): (TRIAL_SUFFIX, PROJECT_SUFFIX, SUFFIX)}
    return choose_file(parent, tr("Judge machine translation"), kinds)


def start_from_lines(parent: QWidget) -> Path | None:
    """The new judgements file, unless the user gave up."""
    dialog = NewFromLinesDialog(parent)
    return dialog.path if answered(dialog) else None


class _LinesDialog(Dialog):
    """A form of line-aligned files. Subclasses add their rows, and then lay it out."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, tr("OK"), (640, 0))
        about = tr("Give text files that have one segment on each line, in the same order.")
        self._about, self._form = plain_label(about), QFormLayout()

    def _text(self, title: str, hint: str) -> QLineEdit:
        field = QLineEdit(placeholderText=hint)
        self._form.addRow(title, field)
        return field

    def _file(self, title: str, hint: str = "") -> QLineEdit:
        def browse() -> None:
            if path := choose_file(self, title, {self.tr("Line-aligned text"): [""]}):
                field.setText(str(path))

        field = named(QLineEdit(placeholderText=hint), title)
        choose = named(button(self.tr("Choose…"), browse), self.tr("Choose: {0}").format(title))
        self._form.addRow(title, hbox((field, 1), choose))
        return field

    def _required(self, field: QLineEdit) -> Path:
        if path := _path(field):
            return path
        raise CatdeskError(self.tr("Choose a file for “{0}”.").format(field.accessibleName()))


class NewFromLinesDialog(_LinesDialog):
    """The dialog that makes a judgements file from line-aligned files."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Judge another system's files"))
        self.path: Path | None = None
        self.source = self._file(
            self.tr("Source"), self.tr("optional for counting and classifying")
        )
        self.machine = self._file(
            self.tr("Machine translation"),
            self.tr("leave empty to rate a translation made without it"),
        )
        self.translation = self._file(self.tr("Final translation"), self.tr("the post-edit"))
        self.seconds = self._file(self.tr("Seconds for each line"), self.tr("optional"))
        self.condition = self._text(
            self.tr("Condition"), self.tr("how it was made, such as unaided")
        )
        self.machine.textChanged.connect(lambda text: self.condition.setEnabled(not text))
        self.translator = self._text(self.tr("Translator's code"), self.tr("optional"))
        self.source_language = LanguageBox(self.tr("Source language"))
        self.language = LanguageBox(self.tr("Target language"))
        self._form.addRow(self.tr("From"), self.source_language)
        self._form.addRow(self.tr("Into"), self.language)
        self.lay_out(self._about, self._form)

    def apply(self) -> None:
        languages = self.source_language.code(), self.language.code()
        final = self._required(self.translation)
        lines = order_checked(
            self, lambda trust: self._read(final, LanguagePair(*languages), trust)
        )
        kinds = {self.tr("Judgements"): [SUFFIX]}
        proposed = final.absolute().with_name(final.stem + SUFFIX)
        if path := choose_new_file(self, self.tr("Keep the judgements in"), kinds, proposed):
            with create_standalone(path, *languages, lines):
                pass
        self.path = path
        if path is None:
            raise Cancelled

    def _read(self, final: Path, languages: LanguagePair, trust: bool) -> list[JudgedText]:
        code = self.translator.text()
        if machine := _path(self.machine):
            extras = _path(self.source), _path(self.seconds)
            return read_post_edits(machine, final, languages, *extras, code, trust_order=trust)
        return read_translations(
            self._required(self.source),
            final,
            languages,
            self.condition.text(),
            code,
            trust_order=trust,
        )


class AddLinesDialog(_LinesDialog):
    """The dialog that adds line-aligned translations to be rated."""

    def __init__(self, parent: QWidget, eval_set: EvalSet) -> None:
        super().__init__(parent, tr("Add translations to be rated"))
        self._eval_set = eval_set
        self.source = self._file(self.tr("Source"), self.tr("empty for this file's own"))
        self.texts = self._file(self.tr("Name of each line's text"), self.tr("optional"))
        self.translation = self._file(self.tr("Translation"))
        self.condition = self._text(
            self.tr("Condition"), self.tr("a system's name, unaided, or reference for chrF")
        )
        self.translator = self._text(self.tr("Translator's code"), self.tr("optional"))
        self.lay_out(self._about, self._form)

    def apply(self) -> None:
        own, texts = self._eval_set.sources, _path(self.texts)
        usable = any(own.values()) and not (texts or _path(self.source))
        source = own if usable else self._required(self.source)
        given = source, self._required(self.translation), self._eval_set.corpus.languages
        names = self.condition.text(), self.translator.text()
        lines = order_checked(
            self, lambda trust: read_translations(*given, *names, texts, trust_order=trust)
        )
        add_translations(self._eval_set, lines)


def _path(field: QLineEdit) -> Path | None:
    # Windows copies paths in quotation marks.
    typed = field.text().strip().strip('"')
    return Path(typed) if typed else None
