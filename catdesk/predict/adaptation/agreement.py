"""Making an article agree with an approved term that is still to come.

A model chooses the article for the noun that it has in mind. So each form of that article is
followed a few tokens on, and weighed by how well the term would come after it.
"""

from functools import cached_property
from math import prod

from catdesk.predict.adaptation.approved import NOTICED, ApprovedTerms, RequiredTerm
from catdesk.predict.adaptation.spelling import capitalised, plain
from catdesk.predict.completion.branches import together
from catdesk.predict.completion.tree import PrefixTree, Steps, run_search
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Floats
from catdesk.predict.jobs import finished
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.text.languages import base_language

# The forms of a word differ by gender or by the next sound, and never in what they mean.
_ARTICLES = {
    "de": """der|die|das, den|die|das, dem|der, des|der, ein|eine|einen, einem|einer, eines|einer,
        kein|keine|keinen, keinem|keiner, dieser|diese|dieses|diesen, diesem|dieser,
        jeder|jede|jedes|jeden, ihr|ihre|ihren, ihrem|ihrer, im|in der, am|an der, zum|zur,
        vom|von der, beim|bei der""",
    "fr": """le|la|l', un|une, du|de la|de l', au|à la|à l', ce|cet|cette, son|sa, mon|ma,
        tout|toute, tous les|toutes les, aucun|aucune""",
    "es": "el|la, los|las, un|una, del|de la, al|a la, este|esta, estos|estas",
    "it": "il|lo|la|l', i|gli|le, un|uno|una|un', del|dello|della|dell', al|allo|alla|all'",
    "pt": "o|a, os|as, um|uma, do|da, dos|das, no|na, nos|nas, ao|à, este|esta",
    "nl": "de|het, deze|dit",
}
_NEAR, _REACH = 4, 6
"""How many tokens may stand between an article and its term, in the source and in the target."""
_VOWELS = "aeiouàâéèêîô"
_TERM_TOKENS = 3
_SUITS = 0.05
"""The term's probability from which the model's own article stands."""


class Agreement:
    """The look-ahead from the articles of one translation to its terms."""

    def __init__(self, engine: Engine, source: Source, approved: ApprovedTerms) -> None:
        self._engine, self._source, self._approved = engine, source, approved
        self._vocabulary = engine.vocabulary
        listed = _ARTICLES.get(base_language(engine.languages.target), "")
        self._articles = [each.strip().split("|") for each in listed.split(",") if each]
        self._chosen: dict[tuple[int, int], Tokens] = {}
        """By the first choice and the source token attended to, since looking ahead is slow."""
        self._owed: dict[Tokens, Tokens] = {}
        """The rest of the article, for the prefixes that end inside a chosen one."""

    def adjust(self, prefix: Tokens, focus: Floats, row: Floats) -> None:
        """Give the first choice's probability in `row` to the article that agrees."""
        best = int(row.argmax())
        if article := self._owed.get(prefix) or self._article(prefix, best, int(focus.argmax())):
            row[[best, article[0]]] = row[[article[0], best]]
            self._owed[*prefix, article[0]] = article[1:]

    @cached_property
    def _tree(self) -> PrefixTree:
        return PrefixTree(self._engine, self._source, Guide())

    def _article(self, prefix: Tokens, best: int, attended: int) -> Tokens:
        written, begun = self._vocabulary.text(prefix), plain(self._vocabulary.texts[best])
        near = (term for term in self._approved.wanted if term.places[attended:][:_NEAR].any())
        term = next((term for term in near if term.is_owed(written)), None)
        if term and term.inflected and term.translations[0][0].compounds:
            return ()  # A German or Dutch plural has no gender.
        forms = (f" {form}" for article in self._articles for form in article)
        if not (term and begun and any(form.startswith(begun) for form in forms)):
            return ()
        if (best, attended) not in self._chosen:
            self._tree.prune(prefix)
            search = self._agreeing(term, prefix, best)
            self._chosen[best, attended] = finished(run_search(search, self._tree.grow))
        return self._chosen[best, attended]

    def _agreeing(self, term: RequiredTerm, prefix: Tokens, best: int) -> Steps[Tokens]:
        """Nothing if `best` begins no article of the term, or the one that suits it."""
        path, fit = yield from self._followed(term, (*prefix, best))
        lead = self._vocabulary.text(path[len(prefix) :]).lstrip()

        def is_meant(form: str) -> bool:
            return f"{plain(lead)} ".startswith(form.lower() + " " * form[-1].isalpha())

        forms = [form for each in self._articles if any(map(is_meant, each)) for form in each]
        if not (forms and 0 < fit < _SUITS):
            return ()
        forms = [capitalised(form) if lead[0].isupper() else form for form in dict.fromkeys(forms)]
        articles = [self._vocabulary.target.encode(form) for form in forms]
        is_next, initial = lead.rstrip() in forms, term.translations[0][0].word[0].lower()
        elided = [each for each, form in zip(articles, forms, strict=True) if form[-1] == "'"]
        if elided and is_next and initial in _VOWELS:
            return elided[0]
        found = yield from together([self._followed(term, prefix + each) for each in articles])

        def merit(index: int) -> float:
            # The model's liking for an article is for its own noun, so it counts for half.
            tokens = prefix + articles[index]
            rows = ((tokens[:at], tokens[at]) for at in range(len(prefix), len(tokens)))
            own = prod(float(self._tree.predictions[p].probabilities[t]) for p, t in rows)
            return float(own**0.5 * found[index][1])

        index = max(range(len(forms)), key=merit)
        return () if is_meant(forms[index]) or not merit(index) else articles[index]

    def _followed(self, term: RequiredTerm, tokens: Tokens) -> Steps[tuple[Tokens, float]]:
        """The model's way from `tokens` to the term's place, and the term's probability there."""
        for _ in range(_REACH):
            prediction = yield from self._tree.reach(tokens)
            attention = prediction.evidence(prediction.best).attention
            focus = attention[len(self._vocabulary.prompt) : -1]
            gap = self._approved.gap_before(self._vocabulary.text(tokens), prediction.probabilities)
            is_due = focus @ term.places > NOTICED * focus.sum()
            if is_due and self._approved.substance[gap][prediction.best]:
                return tokens, (yield from self._term_chance(term, tokens, gap))
            tokens = (*tokens, prediction.best)
        return tokens, 0.0

    def _term_chance(self, term: RequiredTerm, tokens: Tokens, gap: str) -> Steps[float]:
        """Of the first few tokens of its first word; of its other forms too, for a plural."""
        word, begun, chance, others = term.translations[0][0], "", 1.0, 0.0
        for _ in range(_TERM_TOKENS):
            if not (word.is_begun_by(begun) and (ways := word.ways(gap, begun))):
                break
            probabilities = (yield from self._tree.reach(tokens)).probabilities
            others += chance * float(probabilities[ways[1:]].sum())
            chance *= float(probabilities[ways[0]])
            tokens, gap = (*tokens, ways[0]), ""
            begun += self._vocabulary.texts[ways[0]].lstrip()
        if term.inflected:
            return chance + others
        if word.is_begun_by(begun):
            return chance
        following = (yield from self._tree.reach(tokens)).probabilities
        return chance * float(following[self._vocabulary.word_enders].sum())
