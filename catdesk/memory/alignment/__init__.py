"""Pairing the sentences of a document and its translation, to fill a memory."""
