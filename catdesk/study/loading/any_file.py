"""A study from whichever kind of file it is given."""

from collections.abc import Mapping
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import refuse_overwriting
from catdesk.project import schema
from catdesk.project.export import refuse_originals
from catdesk.project.project import Project
from catdesk.study.data import Study
from catdesk.study.judging.store import Judgements
from catdesk.study.loading.project import load_project
from catdesk.study.loading.table import load_table
from catdesk.study.trial import file as trial_file
from catdesk.study.trial.key import key_path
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


def refuse_sources(output: Path, path: Path) -> None:
    """Raise if `output` is the file at `path`, or its judgements, key file or documents."""
    if output.exists() and schema.PROJECT.describes(path):
        with Project(path, writable=False) as project:
            refuse_originals(project, output)
    if output.exists() and is_trial(path):
        refuse_overwriting(output, key_path(trial_file.Trial(path)))
    refuse_overwriting(output, path, Judgements.beside(path).path)
