"""Between text and the tokens that a model reads and writes."""
