"""The transformer, its families and its matrix kernels."""
