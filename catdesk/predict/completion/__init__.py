"""Suggestions that continue what has been typed."""
