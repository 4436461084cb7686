"""The cards of the scripted conflict."""
