"""File dialogs that start where the user last was. `kinds` maps a description to its suffixes."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog, QWidget

from catdesk.folders import data_folder
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.wording import tr

Kinds = Mapping[str, Iterable[str]]


def last_folder() -> Path:
    places = (preference("folder", ""), platformdirs.user_documents_dir())
    return next((Path(place) for place in places if place and Path(place).is_dir()), Path.home())


def work_in(folder: Path) -> None:
    """Start the next dialogs here, unless it is one of catdesk's own, such as the sample's."""
    if not folder.resolve().is_relative_to(data_folder().resolve()):
        set_preference("folder", str(folder.resolve()))


def choose_file(parent: QWidget, title: str, kinds: Kinds) -> Path | None:
    mode = QFileDialog.FileMode.ExistingFile
    return next(iter(_chosen(_dialog(parent, title, mode, _filters(kinds, any_too=True)))), None)


def choose_files(parent: QWidget, title: str, kinds: Kinds) -> list[Path]:
    mode = QFileDialog.FileMode.ExistingFiles
    return _chosen(_dialog(parent, title, mode, _filters(kinds, any_too=True)))


def choose_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, QFileDialog.FileMode.Directory, [])
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_chosen(dialog)), None)


def choose_name(parent: QWidget, title: str, kinds: Kinds, proposed: Path | str) -> Path | None:
    """`proposed` is a path, or a name in the last folder. The suffix follows the chosen kind.

    The file may exist: to write one, use `ui.outputs`, which asks about that.
    """
    filters = _filters(kinds, any_too=False)
    suffixes = dict(zip(filters, (next(iter(each)) for each in kinds.values()), strict=True))
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setDefaultSuffix(suffixes[filters[0]])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(str(last_folder() / proposed))
    return next(iter(_chosen(dialog)), None)


def _filters(kinds: Kinds, *, any_too: bool) -> list[str]:
    named = [f"{name} ({' '.join('*' + each for each in kinds[name])})" for name in kinds]
    return [*named, tr("All files") + " (*)"] if any_too else named


def _dialog(
    parent: QWidget, title: str, mode: QFileDialog.FileMode, filters: list[str]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(last_folder()))
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setNameFilters(filters)
    return dialog


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        work_in(paths[0].parent)
    return paths
