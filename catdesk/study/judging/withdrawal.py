"""Erasing a translator who withdraws from a trial: their text, its judgements and their scores."""

from pathlib import Path

from catdesk.database import opened, transaction
from catdesk.study.judging import store as judgements
from catdesk.study.judging.rating import rater_file
from catdesk.study.judging.store import Judgements, read_setting

_AS_RATER = "(code = :code COLLATE NOCASE OR raters.translator = :code COLLATE NOCASE)"


def erase_translator(trial: Path, code: str) -> None:
    """Also reaches the raters' and second analyst's files that still lie where catdesk wrote or
    read them. Copies on other people's machines are for the evaluator to recall."""
    store = Judgements.beside(trial)
    if not store.path.exists():
        return
    with store.reading() as db:
        panel = read_setting(db, "panel")
        copies = [Path(path) for (path,) in db.execute("SELECT path FROM copies")]
        own_codes = [
            c for (c,) in db.execute(f"SELECT code FROM raters WHERE {_AS_RATER}", {"code": code})
        ]
        places = db.execute(
            "SELECT rater, position FROM assignments JOIN items ON item = id WHERE translator = ?",
            [code],
        ).fetchall()
    # Copies come first: if one fails, a second attempt still knows what to look for.
    for path in filter(Path.is_file, copies):
        if judgements.KIND.describes(path):
            _erase_judgements(path, code)
        elif (
            rater_file.KIND.describes(path) and (file := rater_file.RaterFile(path)).panel == panel
        ):
            if file.rater in own_codes:
                path.unlink()
            else:
                _erase_items(path, [position for rater, position in places if rater == file.rater])
    _erase_judgements(store.path, code)


def _erase_judgements(path: Path, code: str) -> None:
    with opened(path, judgements.KIND, writable=True) as db:
        with transaction(db):
            for table in ("translations", "labels", "outputs", "items"):
                db.execute(f"DELETE FROM {table} WHERE translator = ?", [code])
            db.execute(f"DELETE FROM raters WHERE {_AS_RATER}", {"code": code})
        db.execute("VACUUM")


def _erase_items(path: Path, positions: list[int]) -> None:
    with opened(path, rater_file.KIND, writable=True) as db:
        with transaction(db):
            db.executemany("DELETE FROM items WHERE position = ?", [[at] for at in positions])
        db.execute("VACUUM")
