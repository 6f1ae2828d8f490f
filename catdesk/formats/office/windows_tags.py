"""The language tags that Microsoft Office knows, which are those of Windows (MS-LCID).

Text with another tag gets no spelling check and no hyphenation.
"""

import langcodes

_RENAMED = {"no": "nb-NO", "qu": "quz", "ckb": "ku-Arab-IQ", "yue": "zh-HK", "fa-AF": "prs-AF"}
_WITH_SCRIPT = {"az", "bs", "chr", "ff", "ha", "iu", "ks", "ku", "sd", "sr", "tg", "tzm", "uz"}
_WITH_THIS_SCRIPT = {("pa", "Arab"), ("mn", "Mong")}
# The first serves for any region that is not listed. Other languages have only their main one.
_REGIONS = {
    "ar": "SA AE BH DZ EG IQ JO KW LB LY MA OM QA SY TN YE",
    "bn": "BD IN",
    "de": "DE AT CH LI LU",
    "en": "US 029 AU BZ CA GB HK IE IN JM MY NZ PH SG TT ZA ZW",
    "es": "ES 419 AR BO CL CO CR CU DO EC GT HN MX NI PA PE PR PY SV US UY VE",
    "fr": "FR BE CA CD CH CI CM HT LU MA MC ML RE SN",
    "hr": "HR BA",
    "it": "IT CH",
    "ms": "MY BN",
    "ne": "NP IN",
    "nl": "NL BE",
    "pt": "PT BR",
    "quz": "PE BO EC",
    "ro": "RO MD",
    "ru": "RU MD",
    "se": "NO FI SE",
    "sr": "RS BA ME",
    "sv": "SE FI",
    "ta": "IN LK",
    "ur": "PK IN",
    "zh-Hans": "CN SG",
    "zh-Hant": "TW HK MO",
}


def windows_tag(code: str) -> str:
    given = langcodes.get(code)
    given = langcodes.get(_RENAMED.get(code) or _RENAMED.get(given.language or "") or code, False)
    full = given.maximize()
    language = given.language or "und"
    scripted = language in _WITH_SCRIPT or (language, full.script) in _WITH_THIS_SCRIPT
    regions = (_REGIONS.get(f"{language}-{full.script}") or _REGIONS.get(language, "")).split()
    region: str | None
    if regions:
        region = full.territory if full.territory in regions else regions[0]
    elif code in _RENAMED:
        region = full.territory
    else:
        region = langcodes.Language.make(language, script=full.script).maximize().territory
    valencian = "valencia" if "valencia" in (given.variants or ()) else None
    return "-".join(filter(None, (language, full.script if scripted else None, region, valencian)))
