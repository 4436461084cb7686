"""The scripted conflict: its commands, controls and cards."""
