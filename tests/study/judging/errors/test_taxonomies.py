from dataclasses import replace

import pytest

from catdesk.errors import CatdeskError
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Label
from catdesk.study.judging.errors.taxonomies import (
    import_taxonomy,
    load_taxonomy,
    save_taxonomy,
    taxonomy_names,
)
from catdesk.study.judging.errors.taxonomy import (
    DEFAULT_TAXONOMY,
    SHIPPED,
    Rule,
    read_categories,
    shipped_taxonomy,
    write_categories,
)
from tests.study.judging.samples import post_edits

APPENDIX_B = shipped_taxonomy(DEFAULT_TAXONOMY)


@pytest.fixture
def eval_set(tmp_path):
    eval_set = post_edits(tmp_path)
    classifier = Classifier(eval_set)
    classifier.label((classifier.find("2.1"), Label("polysemy", note="kept")))
    return eval_set


def labelled_as(eval_set):
    classifier = Classifier(eval_set)
    return classifier.taxonomy.title(classifier.find("2.1").label.category)


def without(category_id):
    return tuple(each for each in APPENDIX_B.categories if each.id != category_id)


def test_the_default_has_the_nineteen_categories_of_appendix_b():
    sizes = {"I": 6, "II": 8, "III": 5}
    codes = [f"{group}.{number + 1}" for group, size in sizes.items() for number in range(size)]
    assert [each.code for each in APPENDIX_B.categories] == codes


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_categories_are_explained_and_every_rule_has_one(name):
    taxonomy = shipped_taxonomy(name)
    assert all(each.explanation and "→" in each.example for each in taxonomy.categories)
    assert all(taxonomy.for_rule(rule) for rule in Rule)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_export_and_import_give_the_same_categories(tmp_path, suffix):
    risky = (replace(APPENDIX_B.categories[0], name="=SUM(1)", code="1.10"), *without("inflection"))
    write_categories(tmp_path / f"t.{suffix}", risky)
    assert read_categories(tmp_path / f"t.{suffix}") == risky


def test_labels_outlast_renaming_in_a_spreadsheet(eval_set, tmp_path):
    path = tmp_path / "edited.csv"
    write_categories(path, APPENDIX_B.categories)
    path.write_bytes(
        path.read_bytes().replace(b"III.2", b"X.9").replace(b"Polysemy", b"Wrong sense")
    )
    assert import_taxonomy(eval_set.store, path) == []
    assert labelled_as(eval_set) == "X.9 Wrong sense"


def test_a_file_without_ids_keeps_labels_by_name(eval_set, tmp_path):
    path = tmp_path / "short.csv"
    path.write_text("Code;Category\nA;articles\nB;POLYSEMY\nC;Tone\n")
    assert import_taxonomy(eval_set.store, path) == []
    assert labelled_as(eval_set) == "B POLYSEMY"


def test_an_unrelated_file_becomes_a_taxonomy_of_its_own(eval_set, tmp_path):
    path = tmp_path / "House rules.csv"
    path.write_text("name,description\nSense,Wrong meaning\nTone,Wrong register\n")
    import_taxonomy(eval_set.store, path)
    assert load_taxonomy(eval_set.store).name == "House rules"
    assert taxonomy_names(eval_set.store) == [*SHIPPED, "House rules"]
    assert Classifier(eval_set, None, DEFAULT_TAXONOMY).find("2.1").label.note == "kept"


def test_a_dropped_category_stays_while_it_has_labels(eval_set):
    kept = save_taxonomy(eval_set.store, replace(APPENDIX_B, categories=without("polysemy")[1:]))
    assert [each.id for each in kept] == ["polysemy"]
    assert labelled_as(eval_set) == "III.2 Polysemy"
    assert not load_taxonomy(eval_set.store).get("inflection")


def test_labels_can_be_moved_to_an_heir(eval_set):
    smaller = replace(APPENDIX_B, categories=without("polysemy"))
    assert save_taxonomy(eval_set.store, smaller, {"polysemy": "style"}) == []
    assert labelled_as(eval_set) == "III.5 Stylistic changes"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("code,name\n1,Tone\n2,tone\n", "two categories with the name"),
        ("name,rules\nTone,rhyme\n", "“rhyme” is not a rule"),
        ("code,name\n1,Tone\n2,\n", "line 3: give this category a name"),
        ("colour,size\nred,3\n", "name"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(eval_set, tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(CatdeskError, match=f"bad.csv.*{message}"):
        import_taxonomy(eval_set.store, tmp_path / "bad.csv")
    assert load_taxonomy(eval_set.store) == APPENDIX_B
