"""A study from whichever kind of file it is given."""

from collections.abc import Mapping
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.project import schema
from catdesk.study.data import Study
from catdesk.study.loading.project import load_project
from catdesk.study.loading.table import load_table
from catdesk.study.trial import file as trial_file
from catdesk.study.trial.loading import is_trial, load_trial

STUDY_SUFFIXES = (trial_file.SUFFIX, schema.SUFFIX)


def load_study(path: Path, mapping: Mapping[str, str] | None = None) -> Study:
    """`mapping` names a table's columns, as for `load_table`."""
    trial, project = is_trial(path), schema.PROJECT.describes(path)
    # A damaged trial or project is refused as one, and not as a table.
    if not (trial or project or path.suffix in STUDY_SUFFIXES):
        return load_table(path, mapping)
    if mapping:
        raise CatdeskError(f"{path.name} is not a table, so it has no columns to name.")
    if trial or (not project and path.suffix == trial_file.SUFFIX):
        return load_trial(path)
    return load_project(path)
