"""Choosing a language from a list, or by typing its name or code."""

from PySide6.QtCore import Qt

from catdesk.errors import CatdeskError
from catdesk.text.languages import language_code, language_name
from catdesk.ui.widgets.typed_choice import TypedChoice
from catdesk.ui.wording import tr

_LISTED = (
    "af ar bg bn ca cs cy da de de-AT de-CH el en en-GB en-US es es-419 et eu fa fi fr fr-CA ga "
    "gl he hi hr hu hy id is it ja ka ko lt lv mk ms mt nb nl pl pt pt-BR ro ru sk sl sq sr sv "
    "sw ta th tr uk ur vi zh-Hans zh-Hant"
)


class LanguageBox(TypedChoice):
    """A combo box of languages."""

    def __init__(self, name: str, code: str | None = None) -> None:
        """`name` is its accessible name."""
        super().__init__(name, tr("Type a language or its code"))
        for listed in sorted(_LISTED.split(), key=language_name):
            self.addItem(language_name(listed), listed)
        self.set_code(code)

    def set_code(self, code: str | None) -> None:
        if code and self.findData(code) < 0:
            self.addItem(language_name(code), code)
        self.setCurrentIndex(self.findData(code) if code else 0)

    def code(self) -> str:
        """Raises CatdeskError if what stands in the box is no language."""
        typed = self.currentText().strip()
        if not typed:
            raise CatdeskError(self.tr("Choose the languages to translate from and into."))
        listed = self.findText(typed, Qt.MatchFlag.MatchFixedString)
        return str(self.itemData(listed)) if listed >= 0 else language_code(typed)
