"""A suggested word's chance of being accepted: estimating it, fitting it and measuring it.

Two logistic regressions use only what decoding has computed.

1. Tokens: the chance that the model's first choice is the translator's, from its probability, the
   previous token's probability and whether that was predicted, the index, and the decoder's state.
   Labels come from forcing the reference, as in Knowles and Koehn (2018). The translator's history
   then adds to the log odds. It is not stored, but made again from the confirmed segments.
2. Words: the chance that a whole word is accepted, from the model's probability of the word as
   corrected by its tokens' chances, its length, how much of it is typed, and the evidence of
   learning. Begun words have weights of their own. Labels come from a simulated typist, who meets
   the same suggestions as in the editor.

A refit moves only the word weights, and labels each segment as if its own translation were not
known. The words of an exact match, and the rest of a begun placeholder, have a fixed confidence.
"""
