"""A model's labels on the WMT news sets. They take minutes, so they can be kept between runs."""

import pickle
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from catdesk.cli.output import progress_bar
from catdesk.files import write_file
from catdesk.formats.lines import read_aligned
from catdesk.predict.confidence.evaluation import Bleu, greedy_bleu
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.confidence.fitting import fit_tokens, fit_words
from catdesk.predict.confidence.samples import TokenSample, WordSample
from catdesk.predict.confidence.training import ParallelCorpus, label_tokens, label_words
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.install import chosen_model
from catdesk.text.languages import LanguagePair
from tests.shared import DATA

# For each language beside English, the set to train on and the set to test on.
SETS = {
    "de": ("newstest2016", "newstest2017"),
    "fr": ("newstest2013", "newstest2014"),
    "ro": ("newsdev2016", "newstest2016"),
}


class News:
    def __init__(
        self, model: str, languages: LanguagePair, lines: int, word_lines: int, cache: Path | None
    ) -> None:
        self.languages, self.word_lines, self.cache = languages, word_lines, cache
        self._results = {}
        self.model = chosen_model(model, languages)
        codes = (languages.source, languages.target)
        (other,) = set(codes) - {"en"}

        def corpus(name: str) -> ParallelCorpus:
            files = (DATA / "wmt" / f"{name}.en-{other}.{code}" for code in codes)
            return ParallelCorpus(
                name, ParallelCorpus.of(name, *read_aligned(*files)).thinned(lines)
            )

        self.training, self.test = map(corpus, SETS[other])

    @cached_property
    def engine(self) -> Engine:
        return Engine(self.model, self.languages)

    @cached_property
    def token_weights(self):
        return finished(fit_tokens(self.tokens(self.training)))

    @cached_property
    def fit(self) -> FittedEstimator:
        """What `catdesk confidence train` makes of the training set."""
        words = WordSample.joined(self.words(self.training))
        return finished(fit_words(FittedEstimator(self.token_weights), words))

    def tokens(self, corpus: ParallelCorpus) -> TokenSample:
        return self._kept("tokens", corpus, lambda bar: label_tokens(self.engine, corpus, bar))

    def words(self, corpus: ParallelCorpus) -> list[WordSample]:
        pairs = corpus.thinned(self.word_lines)
        return self._kept(
            f"words{len(pairs)}",
            corpus,
            lambda bar: label_words(self.engine, pairs, self.token_weights, bar),
        )

    def bleu(self) -> Bleu:
        return self._kept("bleu", self.test, lambda bar: greedy_bleu(self.engine, self.test, bar))

    def _kept(self, what: str, corpus: ParallelCorpus, compute: Callable):
        model = self.model.label.rpartition("/")[2]
        name = f"{model}-{self.languages.target}-{corpus.name}-{len(corpus.pairs)}-{what}"
        path = self.cache and self.cache / f"{name}.pickle"
        if name in self._results:
            return self._results[name]
        if path and path.exists():
            return pickle.loads(path.read_bytes())
        with progress_bar(name, " lines") as bar:
            result = self._results[name] = compute(bar)
        if path:
            write_file(path, pickle.dumps(result))
        return result
