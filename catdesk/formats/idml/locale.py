"""The language and direction of an InDesign document, which decide its hyphenation and layout."""

from catdesk.formats.office.scripts import Locale, Script
from catdesk.formats.xml import Element, attributes_of

_NO_LANGUAGE = "$ID/[No Language]"
# InDesign's names for its dictionaries.
_LANGUAGES = {
    "ar": "Arabic",
    "bg": "Bulgarian",
    "ca": "Catalan",
    "cs": "Czech",
    "da": "Danish",
    "de": "de_DE_2006",
    "de-CH": "de_CH_2006",
    "el": "Greek",
    "en": "English: UK",
    "en-CA": "English: Canadian",
    "en-US": "English: USA",
    "es": "Spanish: Castilian",
    "et": "Estonian",
    "fi": "Finnish",
    "fr": "French",
    "fr-CA": "French: Canadian",
    "he": "Hebrew",
    "hr": "Croatian",
    "hu": "Hungarian",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "lt": "Lithuanian",
    "lv": "Latvian",
    "nb": "Norwegian: Bokmal",
    "nl": "nl_NL_2005",
    "nn": "Norwegian: Nynorsk",
    "no": "Norwegian: Bokmal",
    "pl": "Polish",
    "pt": "Portuguese",
    "pt-BR": "Portuguese: Brazilian",
    "ro": "Romanian",
    "ru": "Russian",
    "sk": "Slovak",
    "sl": "Slovenian",
    "sv": "Swedish",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "zh": "Chinese: Traditional",
    "zh-CN": "Chinese: Simplified",
    "zh-SG": "Chinese: Simplified",
    **{code: f"{code}_IN" for code in ("bn", "gu", "hi", "kn", "ml", "mr", "or", "pa", "ta", "te")},
}
_DIRECTIONS = ("StoryDirection", "ParagraphDirection", "TableDirection")
_MIRRORED = {
    "LeftAlign": "RightAlign",
    "RightAlign": "LeftAlign",
    "LeftJustified": "RightJustified",
    "RightJustified": "LeftJustified",
}
# The World-Ready composers, without which Arabic, Hebrew and Indic letters are not shaped.
_WORLD_READY = {"HL Composer": "HL Composer Optyca", "HL Single": "HL Single Optyca"}


def set_locale(root: Element, locale: Locale) -> bool:
    """Wherever styles or text state them, and so for the whole document. Says if anything changed.

    A language for which InDesign has no dictionary is set as none, so it is not wrongly hyphenated.
    """
    name = _LANGUAGES.get(locale.tag) or _LANGUAGES.get(locale.language)
    direction = "RightToLeftDirection" if locale.right_to_left else "LeftToRightDirection"
    changed = False
    for element in root.iter("*"):
        for key, old in attributes_of(element).items():
            new = old
            if key == "AppliedLanguage" and old != _NO_LANGUAGE:
                new = f"$ID/{name}" if name else _NO_LANGUAGE
            elif key == "Composer" and locale.script is Script.COMPLEX:
                new = _WORLD_READY.get(old, old)
            elif key in _DIRECTIONS and locale.turned:
                new = direction
            elif key == "Justification" and locale.turned:
                new = _MIRRORED.get(old, old)
            if new != old:
                element.set(key, new)
                changed = True
    return changed
