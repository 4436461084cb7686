"""Upgrades, backups and checks of a whole database."""
