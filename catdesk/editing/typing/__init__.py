"""Typing in the active segment: the editor's state, the typing model, tags and undo."""
