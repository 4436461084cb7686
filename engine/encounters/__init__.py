"""Scenes that a GM prepares ahead. They use the table, and the table does not know them."""
