"""The controls of the scripted conflict."""
