"""Sends what the referee recorded, and wakes it when something is due."""
