"""The controls of Gods & Monsters."""
