import re

import pytest

from catdesk.study.exports.writing import for_publication
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.rating.scales import default_scales
from catdesk.study.judging.report.contribution import as_document, contribute, results_of
from catdesk.study.judging.versions.outputs import SystemVersion, add_version, source_lines
from catdesk.study.measures.results import measure
from catdesk.study.presentation.html import render_html
from tests.study.judging.samples import rate_all, send_out, trial_material, trial_study


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("judged")
    eval_set = trial_material(folder)
    classifier = Classifier(eval_set)
    label = Label("form", Impact.MAJOR, True, "<i>infinitive</i>")
    classifier.label(*((c, label) for c in classifier.corrections if "Vérifier" in str(c)))
    outputs = [f"Contrôlez la pièce {n} ici." for n, _ in enumerate(source_lines(eval_set.corpus))]
    add_version(eval_set, SystemVersion("<Vendor>", "vendor.txt"), outputs)
    rate_all(eval_set, send_out(eval_set, folder, 24, default_scales()[:1]))
    return eval_set, results_of(eval_set)


def test_every_method_has_its_section_and_names_stay_text(judged):
    page = render_html(as_document(*judged))
    assert re.findall("<h2[^>]*>(.*?)</h2>", page)[-3:] == [
        "Post-editing operations",
        "Errors by category (Macklovitch 1991)",
        "Versions compared",
    ]
    assert "Krippendorff" in page
    assert "favours that version" in page
    assert "paired bootstrap" in page
    assert "&lt;Vendor&gt;" in page
    assert "<Vendor>" not in page


def test_no_loss_of_quality_is_said_only_when_the_interval_clears_the_margin(judged, tmp_path):
    # Two texts say next to nothing of new ones.
    assert "For these texts only, it shows no loss of quality" in judged[1].quality[0]
    for name, size, drop, said in (("few", 2, 0, "cannot tell"), ("worse", 8, 1, "lower quality")):
        eval_set = trial_material(tmp_path / name)
        rate_all(eval_set, send_out(eval_set, tmp_path / name, size, default_scales()[:1]), drop)
        page = render_html(as_document(eval_set, results_of(eval_set)))
        assert said in page
        assert "no loss of quality" not in page.lower()


def test_tidy_tables_are_rectangular_and_join_on_the_post_edit(judged):
    tables = {
        table.name: [
            dict(zip((column.name for column in table.columns), row, strict=True))
            for row in table.rows()
        ]
        for table in judged[1].tables
    }
    sizes = {name: len(rows) for name, rows in tables.items()}
    assert sizes["operations"] == sum(row["operations"] for row in tables["post_edits"])
    assert sizes["post_edits"] == sizes["errors"] == sizes["version_outputs"] == 48
    assert sizes["ratings"] == 48 + 48 + 36
    assert sum(row["earlier"] for row in tables["version_findings"]) == sizes["operations"]
    before = {(row["post_edit"], row["operation"]): row["before"] for row in tables["operations"]}
    assert {before[row["post_edit"], row["operation"]] for row in tables["errors"]} == {"Vérifier"}


def test_tables_for_publication_have_no_text_and_no_names(judged):
    content = str([list(table.rows()) for table in for_publication(judged[1].tables)])
    assert "III.4" in content
    assert not re.search("pièce|Check|infinitive|Vendor|manual|R1", content)


def test_reporting_on_a_trial_that_nobody_judged_counts_operations_and_makes_no_file(tmp_path):
    contribution = contribute(measure(trial_study(tmp_path)))
    assert [section.title for section in contribution.sections] == ["Post-editing operations"]
    assert contribution.quality == ()
    assert not list(tmp_path.iterdir())
