"""A study from whichever kind of file it is given."""

from collections.abc import Mapping
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.project import schema
from catdesk.study.data import Study
from catdesk.study.loading.project import load_project
from catdesk.study.loading.table import load_tables
from catdesk.study.trial import file as trial_file
from catdesk.study.trial.loading import is_trial, load_trial

STUDY_SUFFIXES = (trial_file.SUFFIX, schema.SUFFIX)


def load_study(path: Path, mapping: Mapping[str, str] | None = None, *more: Path) -> Study:
    """`mapping` names a table's columns, as for `load_tables`. Only tables come several at once."""
    # A damaged trial or project is refused as one, and not as a table.
    own = [
        each
        for each in (path, *more)
        if each.suffix in STUDY_SUFFIXES or is_trial(each) or schema.PROJECT.describes(each)
    ]
    if not own:
        return load_tables((path, *more), mapping)
    if more:
        raise CatdeskError(f"{own[0].name} is not a table, so report on it by itself.")
    if mapping:
        raise CatdeskError(f"{path.name} is not a table, so it has no columns to name.")
    if is_trial(path) or (path.suffix == trial_file.SUFFIX and not schema.PROJECT.describes(path)):
        return load_trial(path)
    return load_project(path)
