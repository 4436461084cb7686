"""Contests and survival conflicts, from Gods & Monsters. Every roll is a d20, at or under."""
