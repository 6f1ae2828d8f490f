"""Loading a model only if it can translate a known sentence."""

import json
import tomllib

import langcodes

from catdesk.folders import resource
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.catalogue import offers
from catdesk.predict.models.language_tokens import token_for, tokens_in
from catdesk.predict.models.store import Model, ModelError
from catdesk.predict.translation.beam import translate
from catdesk.text.languages import LanguagePair, base_language, language_name

# For a source language without a known sentence: any model should bring a date through.
_DATE, _YEAR = "12. 5. 2019", "2019"


def checked_engine(model: Model, languages: LanguagePair) -> Engine:
    engine = Engine(model, languages)
    _require_language_token(model, languages)
    known = tomllib.loads(resource("models-check.toml").read_text("utf-8"))
    source, target = (_known_for(known, c) for c in (languages.source, languages.target))
    sentence = source[0] if source else _DATE
    try:
        output = finished(translate(engine, [engine.source(sentence)]))[0][0]
    except (RuntimeError, IndexError, ValueError) as error:
        raise model.damaged("its weights do not fit its configuration") from error
    if not source:
        passed = _YEAR in output
    elif target:
        # A modest model may drop the one word, and still write most of the sentence.
        words = target[0].lower().rstrip(".").split()
        shared = set(words) & set(output.lower().rstrip(".").split())
        passed = 2 * len(shared) > len(words) or any(stem in output.lower() for stem in target[1:])
    else:
        passed = any(map(str.isalpha, output))
    if not passed or len(output) > 100 or (source and source != target and output == sentence):
        raise ModelError(
            f"The model {model.name} failed its self-check for {languages}: it translated "
            f"“{sentence}” as “{output[:60]}”. Choose another model."
        )
    return engine


def _known_for(known: dict[str, list[str]], code: str) -> list[str] | None:
    base = base_language(code)
    return known.get(f"{base}-{langcodes.get(code).maximize().script}") or known.get(base)


def _require_language_token(model: Model, languages: LanguagePair) -> None:
    """Untold, it would write a neighbouring language, whose word for water may be the same."""
    file = model.folder / "vocab.json"
    tokens = tokens_in(json.loads(file.read_bytes())) if file.is_file() else []
    needs_none = any(offer.name == model.name and not offer.token for offer in offers(languages))
    if len(tokens) > 1 and not needs_none and not token_for(languages.target, tokens):
        raise ModelError(
            f"The model {model.name} failed its self-check for {languages}: it has several target "
            f"languages, and no token for {language_name(languages.target)}. Choose another model."
        )
