import pytest

from catdesk.formats.office.windows_tags import windows_tag

TAGS = """sr:sr-Cyrl-RS sr-Latn:sr-Latn-RS sr-RS:sr-Cyrl-RS sr-ME:sr-Latn-ME no:nb-NO no-NO:nb-NO
nn:nn-NO bs:bs-Latn-BA az:az-Latn-AZ uz-Cyrl:uz-Cyrl-UZ tg:tg-Cyrl-TJ pa:pa-IN pa-PK:pa-Arab-PK
mn:mn-MN ckb:ku-Arab-IQ fa:fa-IR fa-AF:prs-AF qu:quz-PE zh:zh-CN zh-Hant:zh-TW zh-HK:zh-HK
zh-Hans-HK:zh-CN en-Latn-GB:en-GB de-BE:de-DE pt:pt-BR pt-AO:pt-PT es-419:es-419 hu-RO:hu-HU
ca-valencia:ca-ES-valencia fil:fil-PH he:he-IL ja:ja-JP"""


@pytest.mark.parametrize(("code", "tag"), [each.split(":") for each in TAGS.split()])
def test_a_language_gets_a_tag_that_windows_has(code, tag):
    assert windows_tag(code) == tag
