"""Feint on Discord and on the command line. Nothing here knows a rule or any SQL."""
