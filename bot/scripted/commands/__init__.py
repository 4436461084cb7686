"""The commands of the scripted conflict."""
