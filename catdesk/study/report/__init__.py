"""A study's report, section by section."""
