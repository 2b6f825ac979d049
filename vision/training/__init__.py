"""Draws synthetic pictures and trains the three networks on them. Private, and not in the wheel."""
