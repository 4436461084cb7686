"""Knockout cups, as pure rules. A cup uses the table, and the table does not know it."""
