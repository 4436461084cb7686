"""The commands of Gods & Monsters."""
