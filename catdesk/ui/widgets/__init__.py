"""The widgets, layouts and dialogs that windows and panels share."""
