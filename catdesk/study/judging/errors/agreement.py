"""The second analyst: their copy of the texts, and how far the two agree."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.study.judging.errors.classifier import FIRST_ANALYST, SECOND_ANALYST, Classifier
from catdesk.study.judging.errors.labels import Impact, Label, read_corrections, write_corrections
from catdesk.study.judging.errors.taxonomies import keep_categories, load_taxonomy, taxonomy_names
from catdesk.study.judging.errors.taxonomy import Taxonomy
from catdesk.study.judging.eval_set import EvalSet, create_standalone
from catdesk.study.judging.reliability import cohens_kappa, ordinal_alpha
from catdesk.study.judging.store import Judgements, remember_copy


@dataclass(frozen=True, slots=True)
class AnalystAgreement:
    """Two analysts' agreement, over operations, since each may have joined them differently."""

    operations: int
    """Those that both classified without a proposal."""
    prompted: int
    """Those left out because the first analyst had been offered a proposal."""
    same_category: float | None
    category_kappa: float | None
    group_kappa: float | None
    impact_alpha: float | None
    confusions: tuple[tuple[str, str, int], ...]
    """The first analyst's category, the second's, and how often; commonest first."""


def measure_agreement(
    eval_set: EvalSet, taxonomy_name: str | None = None
) -> AnalystAgreement | None:
    """None until both analysts have classified the same operation."""
    second = Classifier(eval_set, SECOND_ANALYST, taxonomy_name)
    theirs = _by_operation(second)
    ours = _by_operation(Classifier(eval_set, FIRST_ANALYST, taxonomy_name)) if theirs else {}
    shared = [(ours[key], theirs[key]) for key in ours if key in theirs]
    if not shared:
        return None
    both = [(a, b) for a, b in shared if not (a.proposed or b.proposed)]
    taxonomy = second.taxonomy
    group = {category.id: category.group for category in taxonomy.categories}
    categories = [(a.category or "", b.category or "") for a, b in both]
    ranks = {impact: rank for rank, impact in enumerate(Impact)}
    confusions = Counter((taxonomy.title(a), taxonomy.title(b)) for a, b in categories if a != b)
    return AnalystAgreement(
        operations=len(both),
        prompted=len(shared) - len(both),
        same_category=sum(a == b for a, b in categories) / len(both) if both else None,
        category_kappa=cohens_kappa(categories),
        group_kappa=cohens_kappa([(group.get(a), group.get(b)) for a, b in categories]),
        impact_alpha=ordinal_alpha(
            [ranks[a.impact], ranks[b.impact]] for a, b in both if a.impact and b.impact
        ),
        confusions=tuple((a, b, times) for (a, b), times in confusions.most_common()),
    )


def write_second_copy(eval_set: EvalSet, path: Path) -> None:
    """A file with the texts and the taxonomy, and none of the first analyst's labels."""
    corpus, taxonomy = eval_set.corpus, load_taxonomy(eval_set.store)
    translations = [pair.translation for pair in corpus.pairs]
    with create_standalone(path, corpus.source_language, corpus.language, translations) as db:
        keep_categories(db, taxonomy)
        db.set(analyst=SECOND_ANALYST, two_analysts=True, taxonomy=taxonomy.name)
    with eval_set.store.writing() as db:
        db.set(two_analysts=True)
        remember_copy(db, path)


def merge_second_copy(eval_set: EvalSet, path: Path) -> int:
    """Take the second analyst's labels from their copy. Returns how many have a category."""
    copy = Judgements(path)
    if copy.settings.get("analyst") != SECOND_ANALYST:
        raise CatdeskError(f"{path.name} is not a second analyst's copy. Choose the one they sent.")
    returned = []
    for name in taxonomy_names(copy):
        with copy.reading() as db:
            found = read_corrections(db, eval_set.corpus.pairs, SECOND_ANALYST, name)
        said = [
            correction
            for corrections in found.values()
            if any(each.label != Label() for each in corrections)
            for correction in corrections
        ]
        if said:
            returned.append((load_taxonomy(eval_set.store, name), load_taxonomy(copy, name), said))
    if not returned:
        raise CatdeskError(
            f"{path.name} has no labels for these texts. It is unused, or from another study."
        )
    with eval_set.store.writing() as db:
        if db.settings.get("analyst") == SECOND_ANALYST:
            raise CatdeskError("Merge into the first analyst's file, not into a second's copy.")
        for ours, theirs, corrections in returned:
            keep_categories(db, ours)
            used = {each.label.category for each in corrections}
            keep_categories(
                db, Taxonomy(theirs.name, tuple(c for c in theirs.categories if c.id in used))
            )
            write_corrections(db, corrections, SECOND_ANALYST, ours.name)
        db.set(two_analysts=True)
        remember_copy(db, path)
    return sum(bool(each.label.category) for *_, said in returned for each in said)


def _by_operation(classifier: Classifier) -> dict[tuple[str, str], Label]:
    return {
        (correction.pair.id, operation.key): correction.label
        for correction in classifier.corrections
        if correction.label.category
        for operation in correction.operations
    }
