"""Slash commands: each reads its options and calls the referee."""
