"""The model's part in a session: its thread, learning, calibration and machine translation."""
