"""Editing a taxonomy. A category that has labels is removed only by giving them to another."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QFormLayout, QInputDialog, QLineEdit, QWidget

from catdesk.errors import CatdeskError
from catdesk.study.judging.errors.taxonomies import category_uses, load_taxonomy, save_taxonomy
from catdesk.study.judging.errors.taxonomy import Category, Rule, Taxonomy, new_category_id
from catdesk.study.judging.store import Judgements
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.layouts import hbox, vbox
from catdesk.ui.widgets.table import LazyTable, TableColumn
from catdesk.ui.wording import number, tr


class TaxonomyEditor(Dialog):
    """The dialog that edits error categories."""

    def __init__(self, parent: QWidget, store: Judgements) -> None:
        taxonomy = load_taxonomy(store)
        super().__init__(parent, tr("Edit {0}").format(taxonomy.name), tr("Save"), (1080, 560))
        self._store, self._name = store, taxonomy.name
        self._categories = list(taxonomy.categories)
        self._uses = category_uses(store, taxonomy.name)
        self._heirs: dict[str, str] = {}
        columns = (
            TableColumn(self.tr("Category")),
            TableColumn(self.tr("Labels"), 8, figures=True),
        )
        self.listing = LazyTable(self.tr("Categories"), columns)
        self.listing.moved.connect(self._show_category)
        form = QFormLayout()
        self.fields: dict[str, QLineEdit] = {}
        for name, title in {
            "code": self.tr("Code"),
            "name": self.tr("Name"),
            "group": self.tr("Group"),
            "explanation": self.tr("Explanation"),
            "example": self.tr("Example"),
        }.items():
            self.fields[name] = field = QLineEdit()
            field.textEdited.connect(self._keep)
            form.addRow(title, field)
        titles = (
            *(self.tr("Letter case"), self.tr("Punctuation"), self.tr("Inflection")),
            *(self.tr("Articles"), self.tr("Glossary terms")),
        )
        self.rules = {rule: QCheckBox(title) for rule, title in zip(Rule, titles, strict=True)}
        for box in self.rules.values():
            box.clicked.connect(self._keep)
        form.addRow(self.tr("Proposed for"), vbox(*self.rules.values()))
        self.add = button(self.tr("Add"), self._add)
        self.remove = button(self.tr("Remove"), self._remove)
        self.up = button(self.tr("Move up"), lambda: self._move(-1))
        self.down = button(self.tr("Move down"), lambda: self._move(1))
        left = vbox((self.listing, 1), hbox(self.add, self.remove, self.up, self.down))
        self.lay_out(hbox((left, 2), (vbox(form, None), 3)))
        self._list(0)

    def apply(self) -> None:
        save_taxonomy(self._store, Taxonomy(self._name, tuple(self._categories)), self._heirs)

    @property
    def _at(self) -> int:
        return self.listing.current or 0

    def _list(self, current: int) -> None:
        rows = [(str(each), number(self._uses[each.id])) for each in self._categories]
        self.listing.show_rows(len(rows), rows.__getitem__, current)

    def _show_category(self) -> None:
        category = self._categories[self._at]
        for name, field in self.fields.items():
            if field.text().strip() != getattr(category, name):
                field.setText(getattr(category, name))
                field.setCursorPosition(0)
        for rule, box in self.rules.items():
            box.setChecked(rule in category.rules)

    def _keep(self) -> None:
        at, rules = self._at, tuple(rule for rule, box in self.rules.items() if box.isChecked())
        # A rule proposes one category.
        self._categories = [
            replace(each, rules=tuple(rule for rule in each.rules if rule not in rules))
            for each in self._categories
        ]
        code, name, group, explanation, example = (f.text().strip() for f in self.fields.values())
        own = self._categories[at].id
        self._categories[at] = Category(own, code, name, group, explanation, example, rules)
        self._list(at)

    def _add(self) -> None:
        new = Category(new_category_id(), "", "", self._categories[self._at].group)
        self._categories.insert(self._at + 1, new)
        self._list(self._at + 1)
        self.fields["name"].setFocus()

    def _remove(self) -> None:
        gone = self._categories[self._at]
        others = [each for each in self._categories if each is not gone]
        if not others:
            raise CatdeskError(self.tr("A taxonomy needs at least one category."))
        if uses := self._uses[gone.id]:
            titles = [str(each) for each in others]
            question = self.tr("Labels in this category: {0}. Move them to:").format(number(uses))
            title, chosen = QInputDialog.getItem(
                self, self.tr("Remove"), question, titles, 0, False
            )
            if not chosen:
                return
            self._heirs[gone.id] = heir = others[titles.index(title)].id
            self._uses[heir] += uses
        self._categories = others
        self._list(self._at)

    def _move(self, step: int) -> None:
        place = max(0, self._at + step)
        self._categories.insert(place, self._categories.pop(self._at))
        self._list(place)
