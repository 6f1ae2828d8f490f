"""The aids that need no model: memories, repetitions, terms, counts, checks, pretranslation."""
