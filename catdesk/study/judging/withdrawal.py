"""Erasing a translator who withdraws from a trial: their text, its judgements and their scores."""

from pathlib import Path

from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.store import Judgements

_AS_RATER = "code = :code COLLATE NOCASE OR translator = :code COLLATE NOCASE"


def erase_translator(trial: Path, code: str) -> None:
    """Also reaches the raters' and second analyst's files that still lie where catdesk wrote or
    read them. Copies on other people's machines are for the evaluator to recall."""
    store = Judgements.beside(trial)
    if not store.path.exists():
        return
    with store.reading() as db:
        panel = db.settings.get("panel")
        copies = [Path(row["path"]) for row in db.rows("copies")]
        own = list(db.query(f"SELECT code FROM raters WHERE {_AS_RATER}", {"code": code}))
        items = {row["id"] for row in db.rows("items", translator=code)}
        places = [row for row in db.rows("assignments") if row["item"] in items]
    # Copies come first: if one fails, a second attempt still knows what to look for.
    for path in filter(Path.is_file, copies):
        if Judgements.KIND.describes(path):
            _erase_judgements(Judgements(path), code)
        elif RaterFile.KIND.describes(path) and (file := RaterFile(path)).panel == panel:
            if {"code": file.rater} in own:
                path.unlink()
                continue
            with file.writing() as db:
                for row in places:
                    if row["rater"] == file.rater:
                        db.delete("items", position=row["position"])
            file.compact()
    _erase_judgements(store, code)


def _erase_judgements(store: Judgements, code: str) -> None:
    with store.writing() as db:
        for table in ("translations", "labels", "outputs", "items"):
            db.delete(table, translator=code)
        db.table("raters").delete_where(_AS_RATER, {"code": code})
    store.compact()
