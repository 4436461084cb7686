"""The commands of the scripted conflict, and of its character sheets."""
