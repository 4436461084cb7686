"""Buttons, menus and forms: each reads its input and calls the referee."""
