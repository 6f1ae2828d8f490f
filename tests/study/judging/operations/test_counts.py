import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics.ter import TER

from catdesk.formats.lines import read_aligned
from catdesk.study.judging.corpus import build_corpus, count_pairs, read_post_edits
from catdesk.study.judging.operations.alignment import align
from catdesk.study.judging.operations.counts import hter, total
from catdesk.study.judging.operations.ter import edit_rate
from catdesk.text.languages import LanguagePair
from tests.study.judging.samples import PAPER

words = st.lists(st.sampled_from("abcdef"), max_size=16)


def sacrebleu(hypothesis, reference):
    return TER().sentence_score(" ".join(hypothesis), [" ".join(reference)]).score / 100


@pytest.mark.parametrize(
    ("name", "language", "mean"), [("en-de", "de", 0.183), ("ro-en", "en", 0.1955)]
)
def test_hter_equals_the_published_value_of_every_segment(shared, name, language, mean):
    mt, pe, published = (shared / "pe-mlqe-pe" / f"{name}.dev.{x}" for x in ("mt", "pe", "hter"))
    lines = read_post_edits(mt, pe, LanguagePair("", language))
    counts = count_pairs(build_corpus("", language, lines).pairs)
    expected = [float(line) for line in published.read_text().split()]
    assert [each.hter for each in counts] == pytest.approx(expected, abs=1e-6)
    assert round(total(counts).hter, 4) == mean


@settings(max_examples=200)
@given(words, words)
def test_the_edit_rate_is_sacrebleus(hypothesis, reference):
    assert edit_rate(hypothesis, reference) == pytest.approx(sacrebleu(hypothesis, reference))


def test_the_edit_rate_is_sacrebleus_for_sentences_with_their_halves_exchanged(shared):
    (lines,) = read_aligned(shared / "wmt" / "newstest2014.en-fr.fr")
    for reference in (line.lower().split() for line in lines[:40]):
        hypothesis = reference[len(reference) // 2 :][:9] + reference[1 : len(reference) // 2]
        assert edit_rate(hypothesis, reference) == pytest.approx(sacrebleu(hypothesis, reference))


def test_the_search_gives_up_after_as_many_moves_as_sacrebleus():
    hypothesis, reference = (
        list("aabbaabbabababbbaaababbaabab"),
        list("bbbbbbaaaaaabbbbbbbaaaaaaaaa"),
    )
    assert edit_rate(hypothesis, reference) == pytest.approx(sacrebleu(hypothesis, reference))


@pytest.mark.parametrize(
    ("machine", "post_edit", "language", "expected"),
    [
        (*PAPER[1:], "fr", 4 / 8),
        ("Le Lundi", "le lundi", "fr", 0),
        ("un deux trois quatre", "oui", "fr", 1),
        ("oui", "", "fr", 1),
        ("我喜欢猫", "我喜欢狗", "zh", 1 / 4),
    ],
)
def test_hter_ignores_case_and_stops_at_one(machine, post_edit, language, expected):
    assert hter(align(machine, post_edit, language)) == expected
