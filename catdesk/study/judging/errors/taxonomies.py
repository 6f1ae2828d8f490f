"""The taxonomies in a judgements file. Each has labels of its own, and none is ever lost."""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import header_key
from catdesk.study.judging.errors.taxonomy import (
    DEFAULT_TAXONOMY,
    SHIPPED,
    Category,
    Rule,
    Taxonomy,
    check_categories,
    read_categories,
    shipped_taxonomy,
)
from catdesk.study.judging.store import Judgements, read_setting, write_settings


def taxonomy_names(store: Judgements) -> list[str]:
    with store.reading() as db:
        stored = [name for (name,) in db.execute("SELECT taxonomy FROM categories ORDER BY rowid")]
    return list(dict.fromkeys([*SHIPPED, *stored]))


def load_taxonomy(store: Judgements, name: str | None = None) -> Taxonomy:
    """The one with this name, or the one in use."""
    with store.reading() as db:
        return _load(db, name or read_setting(db, "taxonomy", DEFAULT_TAXONOMY))


def use_taxonomy(store: Judgements, typed: str) -> None:
    names = taxonomy_names(store)
    name = next((name for name in names if name.casefold() == typed.strip().casefold()), None)
    if name is None:
        raise CatdeskError(f"There is no taxonomy “{typed}”. There are: {', '.join(names)}.")
    with store.writing() as db:
        write_settings(db, taxonomy=name)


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
            for table in ("labels", "new_errors"):
                db.execute(
                    f"UPDATE {table} SET category = ? WHERE category = ? AND taxonomy = ?",
                    [heir, old, taxonomy.name],
                )
            db.execute(
                "UPDATE labels SET proposed = ? WHERE proposed = ? AND taxonomy = ?",
                [heir, old, taxonomy.name],
            )
        check_categories(taxonomy.categories, taxonomy.name)
        used = _uses(db, taxonomy.name)
        kept = [
            _set_apart(category, taxonomy.categories)
            for category in _load(db, taxonomy.name).categories
            if used[category.id] and not taxonomy.get(category.id)
        ]
        db.execute("DELETE FROM categories WHERE taxonomy = ?", [taxonomy.name])
        keep_categories(db, Taxonomy(taxonomy.name, (*taxonomy.categories, *kept)))
        write_settings(db, taxonomy=taxonomy.name)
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


def keep_categories(db: sqlite3.Connection, taxonomy: Taxonomy) -> None:
    """Store those that are not there yet. Labels thus outlast changes to a shipped taxonomy."""
    db.executemany(
        "INSERT OR IGNORE INTO categories VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                taxonomy.name,
                c.id,
                c.code,
                c.name,
                c.group,
                c.explanation,
                c.example,
                " ".join(c.rules),
            )
            for c in taxonomy.categories
        ],
    )


def _load(db: sqlite3.Connection, name: str) -> Taxonomy:
    rows = db.execute("SELECT * FROM categories WHERE taxonomy = ? ORDER BY rowid", [name])
    categories = tuple(
        Category(id_, code, title, group, explanation, example, tuple(map(Rule, rules.split())))
        for _, id_, code, title, group, explanation, example, rules in rows
    )
    return (
        shipped_taxonomy(name) if name in SHIPPED and not categories else Taxonomy(name, categories)
    )


def _uses(db: sqlite3.Connection, name: str) -> Counter[str]:
    rows = db.execute(
        "SELECT category FROM labels WHERE taxonomy = :name "
        "UNION ALL SELECT category FROM new_errors WHERE taxonomy = :name",
        {"name": name},
    )
    return Counter(category for (category,) in rows if category)


def _set_apart(category: Category, others: Sequence[Category]) -> Category:
    """Without its rules, and without a code or name that has gone to another category."""
    codes = {other.code.casefold() for other in others}
    names = {other.name.casefold() for other in others}
    return Category(
        category.id,
        "" if category.code.casefold() in codes else category.code,
        f"{category.name} ({category.id})" if category.name.casefold() in names else category.name,
        category.group,
        category.explanation,
        category.example,
    )
