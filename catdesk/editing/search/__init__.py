"""Finding, replacing and filtering segments."""
