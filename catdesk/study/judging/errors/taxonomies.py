"""The taxonomies in a judgements file. Each has labels of its own, and none is ever lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import header_key
from catdesk.stored import from_plain, to_plain
from catdesk.study.judging.errors.taxonomy import (
    DEFAULT_TAXONOMY,
    SHIPPED,
    Category,
    Taxonomy,
    check_categories,
    read_categories,
    shipped_taxonomy,
)
from catdesk.study.judging.store import Judgements
from catdesk.study.store import Tables

_REFERENCES = (("labels", "category"), ("labels", "proposed"), ("new_errors", "category"))


def taxonomy_names(store: Judgements) -> list[str]:
    with store.reading() as db:
        return list(dict.fromkeys([*SHIPPED, *(row["taxonomy"] for row in db.rows("categories"))]))


def load_taxonomy(store: Judgements, name: str | None = None) -> Taxonomy:
    """The one with this name, or the one in use."""
    with store.reading() as db:
        return _load(db, name or db.settings.get("taxonomy", DEFAULT_TAXONOMY))


def use_taxonomy(store: Judgements, typed: str) -> None:
    names = taxonomy_names(store)
    name = next((name for name in names if name.casefold() == typed.strip().casefold()), None)
    if name is None:
        raise CatdeskError(f"There is no taxonomy “{typed}”. There are: {', '.join(names)}.")
    with store.writing() as db:
        db.set(taxonomy=name)


def category_uses(store: Judgements, name: str) -> Counter[str]:
    """How many labels and verdicts refer to each category."""
    with store.reading() as db:
        return _uses(db, name)


def save_taxonomy(
    store: Judgements, taxonomy: Taxonomy, heirs: Mapping[str, str] | None = None
) -> list[Category]:
    """Store it and put it in use. `heirs` moves labels from one category's id to another's.

    Categories that are left out but still have labels stay, at the end; they are returned.
    """
    if not taxonomy.name.strip():
        raise CatdeskError("Give the taxonomy a name.")
    with store.writing() as db:
        for old, heir in (heirs or {}).items():
            for table, column in _REFERENCES:
                query = f"UPDATE {table} SET {column} = ? WHERE {column} = ? AND taxonomy = ?"
                db.execute(query, [heir, old, taxonomy.name])
        check_categories(taxonomy.categories, taxonomy.name)
        used = _uses(db, taxonomy.name)
        kept = [
            _set_apart(category, taxonomy.categories)
            for category in _load(db, taxonomy.name).categories
            if used[category.id] and not taxonomy.get(category.id)
        ]
        db.delete("categories", taxonomy=taxonomy.name)
        keep_categories(db, Taxonomy(taxonomy.name, (*taxonomy.categories, *kept)))
        db.set(taxonomy=taxonomy.name)
    return kept


def import_taxonomy(store: Judgements, path: Path, name: str | None = None) -> list[Category]:
    """Returns the categories that the file lacks, and that stay for the sake of their labels.

    Without a name, the file revises the taxonomy that it has most in common with, provided that
    this is most of the file. Otherwise it is a new one under the file's name.
    """
    known = [load_taxonomy(store), *(load_taxonomy(store, each) for each in taxonomy_names(store))]
    if name is None:
        incoming = read_categories(path)

        def shared(old: Taxonomy) -> int:
            keys = {key for each in old.categories for key in (each.id, header_key(each.name))}
            return sum(each.id in keys or header_key(each.name) in keys for each in incoming)

        closest = max(known, key=shared)
        name = closest.name if 2 * shared(closest) > len(incoming) else path.stem
    old = next(
        (each for each in known if each.name.casefold() == name.strip().casefold()),
        Taxonomy(name.strip(), ()),
    )
    return save_taxonomy(store, Taxonomy(old.name, read_categories(path, old.categories)))


def keep_categories(db: Tables, taxonomy: Taxonomy) -> None:
    """Store those that are not there yet. Labels thus outlast changes to a shipped taxonomy."""
    rows = (
        to_plain(each) | {"taxonomy": taxonomy.name, "rules": " ".join(each.rules)}
        for each in taxonomy.categories
    )
    db.table("categories").insert_all(rows, ignore=True)


def _load(db: Tables, name: str) -> Taxonomy:
    rows = [row | {"rules": row["rules"].split()} for row in db.rows("categories", taxonomy=name)]
    if name in SHIPPED and not rows:
        return shipped_taxonomy(name)
    return Taxonomy(name, from_plain(rows, tuple[Category, ...]))


def _uses(db: Tables, name: str) -> Counter[str]:
    rows = db.rows("labels", taxonomy=name) + db.rows("new_errors", taxonomy=name)
    return Counter(row["category"] for row in rows if row["category"])


def _set_apart(old: Category, others: Sequence[Category]) -> Category:
    """Without its rules, and without a code or name that has gone to another category."""
    if old.code.casefold() in {other.code.casefold() for other in others}:
        old = replace(old, code="")
    if old.name.casefold() in {other.name.casefold() for other in others}:
        old = replace(old, name=f"{old.name} ({old.id})")
    return replace(old, rules=())
