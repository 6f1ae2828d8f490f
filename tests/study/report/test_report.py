import re
from dataclasses import replace

import lxml.html
import pytest

from catdesk.study.analysis import analyse
from catdesk.study.data import Costs, TaskStatus, Translator
from catdesk.study.judging.report.contribution import Contribution
from catdesk.study.presentation.html import render_html
from catdesk.study.report.answer import NO_QUALITY
from catdesk.study.report.building import build_report, make_report
from catdesk.study.report.summary import sentences
from tests.study.scripted import Script, shared_trial


@pytest.fixture(scope="module")
def report():
    study = shared_trial()
    study = replace(
        study,
        translators=(*study.translators, Translator("T9", absence="withdrew")),
        tasks=(*study.tasks[:-1], replace(study.tasks[-1], completion=TaskStatus.UNFINISHED)),
    )
    return make_report(
        replace(study, costs=Costs(45, "EUR", purchase=3000, words_per_year=100_000))
    )


@pytest.fixture(scope="module")
def page(report):
    return lxml.html.fromstring(render_html(report.document))


def answer_of(study, **options):
    return " ".join(sentences(make_report(study, **options).document.sections[0]))


def rows_under(page, title):
    (section,) = page.xpath("//section[h2 = $title]", title=title)
    return [[cell.text_content() for cell in row] for row in section.iter("tr")]


def test_it_opens_with_the_answer_and_says_what_the_data_cannot_tell(report):
    first, second, *rest = sentences(report.document.sections[0])
    assert "faster with “post-editing”" in first
    assert re.search(r"between \d+% and \d+% \(95% interval\)", first)
    assert second.startswith("The study is too small to tell whether “interactive” is faster")
    assert any("pays for the system from" in sentence for sentence in rest)
    assert "1 of the 12 tasks that count is unfinished or not started, and left out." in " ".join(
        rest
    )
    assert rest[-1] == NO_QUALITY


def test_a_verdict_on_quality_takes_the_place_of_the_warning(report):
    answer = build_report(report.analysis, Contribution(quality=("No worse.",))).sections[0]
    assert "Quality. No worse." in sentences(answer)
    assert NO_QUALITY not in sentences(answer)


def test_the_page_has_every_part(page):
    titles = {title.text for title in page.xpath("//h2 | //h3 | //caption")}
    assert titles >= {
        *("By translator", "By text type", "Learning curve", "Time ratios", "Without long gaps"),
        *("Three ways of totalling", "The tortoise and the hare", "Pauses", "Suggestions", "Cost"),
        *("Dictionary entries against speed", "Acceptance by confidence level", "Questionnaire"),
    }


def test_the_page_needs_no_other_file_and_users_text_stays_text(page):
    assert {link[:5] for *_, link, _ in page.iterlinks()} == {"data:", "#sect"}
    assert not page.xpath("//b | //script")
    assert '<b>"Zebra"</b>' in page.text_content()


def test_only_the_settings_that_differ_are_listed_as_differences(page):
    labels = [row[0] for row in rows_under(page, "Method")]
    assert "Mode" in labels
    assert "Glossary" not in labels


def test_everything_left_out_is_listed_with_why(page):
    reasons = [row[3] for row in rows_under(page, "What was left out")[1:]]
    assert sorted(reasons) == ["unfinished", *["warm-up"] * 4]
    assert "T9: withdrew." in page.text_content()


def test_another_baseline_turns_the_ratio_round():
    usual = analyse(shared_trial()).effects.between("post-editing", "unaided")
    turned = analyse(shared_trial(), "POST-editing").effects.between("unaided", "post-editing")
    assert turned.total.low == pytest.approx(1 / usual.total.high)
    assert turned.typical.value == pytest.approx(1 / usual.typical.value)


def test_a_project_gives_the_translators_own_figures(tmp_path):
    script = Script(tmp_path / "job.catdesk", {"a.txt": ["One two three four five."]})
    script.enter(0)
    script.type("a", after=0)
    script.confirm(60_000)
    assert "You translated 5 words in 1 minute: 300 words per hour." in answer_of(script.finish())


def test_an_untouched_project_or_trial_has_no_figures_yet(tmp_path):
    assert "no figures yet" in answer_of(Script(tmp_path / "a.catdesk", {"a.txt": ["A."]}).finish())
    assert "no answer yet" in answer_of(replace(shared_trial(), tasks=(), answers=()))
