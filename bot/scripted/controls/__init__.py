"""The controls of the scripted conflict, and of its character sheets."""
