"""A job as a client sends it: documents, a folder of them, an OmegaT project or a package."""
