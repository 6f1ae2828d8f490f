"""What reports and tables are made of: blocks, charts, wording and tidy tables."""
