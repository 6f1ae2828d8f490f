"""Learning as you go: confirmed segments, memories and terms steer a model that stays as it is.

1. entries: one forced pass over a translation keeps, for each target token, the decoder's state,
   the model's own first choice and the source token that it attended to.
2. datastore: for a new source, a fixed number of those tokens is kept, so that a keystroke's cost
   stops growing with the project: those of like and of recent sources, and those that render one of
   its rare words. At each step the nearest, by standardised state, vote for what the translator
   wrote there and against what the model wrongly expected.
3. gate: two small networks weigh the votes. They were fitted for likelihood, which keeps the result
   usable as a confidence.
4. contrast: the closest matches have no say where their sources differ. Where a match differs in
   three words or fewer, the whole suggestion is vetted beforehand: if it favours the new source
   over the old much less than the plain model's does, close matches are set aside. Of words that no
   close match has, one that the model found far likelier wherever it is remembered gets no help,
   and those that it finds implausible must lead by a margin, and are written only while the
   chance that all of them are right stays above one half. Last, a whole suggestion that is far
   shorter or longer than both its source and the plain model's is given up for the latter.
5. draft: a pointer network weighs each place of a draft by its decoder state, its edit distance
   from what is typed, and whether its token has been used.
6. approved, agreement, forbidden: terms move the probability of content words and their articles.
7. typography is applied to each finished word.

Machine translation takes the first choice at each step, so that the guard of step 4 holds. A
sentence in which nothing known overrules the model goes to beam search instead.

resources/gate.json and pointer.json hold the `weight` and `bias` of each network's two linear
layers (`0`, `2`) as nested lists. After any change to the features, make them again with
`python -m benchmarks.fit_gate` and `python -m benchmarks.fit_pointer`.
"""
