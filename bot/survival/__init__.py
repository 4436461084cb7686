"""Gods & Monsters: its commands, controls and cards."""
