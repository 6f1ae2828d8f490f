"""The files that catdesk writes for the user, and what it may replace to do so."""
