"""The cards of contests and survival conflicts."""
