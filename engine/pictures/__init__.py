"""Draws the PNGs that go on cards."""
