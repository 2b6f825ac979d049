"""Frames in, readings out. Only the names in `__all__` are public."""
