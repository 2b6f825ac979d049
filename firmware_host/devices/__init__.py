"""Cameras, displays and buttons, each in its own thread so that none delays another."""
