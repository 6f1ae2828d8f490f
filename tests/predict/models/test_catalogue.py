import json
from itertools import groupby

import pytest

from catdesk.predict.models.catalogue import entries, hub_name, offers, usual_languages
from catdesk.predict.models.language_tokens import token_for
from catdesk.text.languages import LanguagePair, language_code


@pytest.mark.parametrize(
    ("source", "target", "name", "token"),
    [
        ("en", "de", "opus-mt-en-de", ""),
        ("en-GB", "ja", "opus-tatoeba-en-ja", ""),
        ("fr", "it", "opus-mt-tc-big-itc-itc", ">>ita<<"),
        ("pt-BR", "es", "opus-mt-tc-big-itc-itc", ">>spa<<"),
        ("fr", "pt", "opus-mt-tc-big-itc-itc", ">>por<<"),
        ("en", "Norwegian", "opus-mt-tc-big-en-gmq", ">>nob<<"),
        ("sh", "en", "opus-mt-tc-big-sh-en", ""),
        ("en", "hr", "opus-mt-en-zls", ">>hrv<<"),
        ("en", "tl", "opus-mt-en-tl", ""),
        ("Filipino", "en", "opus-mt-tl-en", ""),
    ],
)
def test_the_default_for_a_pair_as_people_name_it(source, target, name, token):
    best = offers(LanguagePair(language_code(source), language_code(target)))[0]
    assert (best.name, best.token) == (hub_name(name), token)
    assert best.name.startswith("Helsinki-NLP/")
    assert best.name in [offer.name for offer in offers(usual_languages(best.name))]


def test_the_decoder_chooses_each_token_that_the_catalogue_lists():
    tokens = {entry.token for entry in entries()}
    for entry in entries():
        assert not entry.token or token_for(entry.languages.target, tokens) == entry.token


@pytest.mark.parametrize(
    ("code", "token"),
    [("sr-Latn", "srp_Latn"), ("zh-TW", "cmn_Hant"), ("pt-BR", "pob"), ("fil", "tgl")],
)
def test_a_script_or_region_gets_its_own_token(code, token):
    names = ("srp_Cyrl", "srp_Latn", "cmn_Hans", "cmn_Hant", "por", "pob", "tgl")
    assert token_for(code, [f">>{name}<<" for name in names]) == f">>{token}<<"


def test_a_pairs_models_stand_together_and_are_ranked_on_one_test_set():
    pairs = [(pair, list(own)) for pair, own in groupby(entries(), lambda each: each.languages)]
    assert len(pairs) == len(dict(pairs))
    for _, own in pairs:
        assert len({entry.test_set for entry in own} - {""}) <= 1
        scores = [entry.chrf or 0 for entry in own if "-mul" not in entry.name]
        assert scores == sorted(scores, reverse=True)


def test_where_no_model_works_that_is_said(run):
    korean = ("--from", "en", "--to", "ko")
    assert "no model that works from English into Korean" in run("models", "list", *korean).stdout
    assert json.loads(run("models", "list", *korean, "--json").stdout) == []
    assert "no model that works" in run("models", "download", *korean, code=1).stderr
