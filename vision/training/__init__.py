"""Draws synthetic pictures and trains the three networks on them. It is not in the wheel."""
