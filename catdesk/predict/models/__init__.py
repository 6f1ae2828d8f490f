"""Finding, fetching and checking models. Only `selfcheck` needs torch."""
