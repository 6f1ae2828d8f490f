"""The simulated typist, and what it measures."""
