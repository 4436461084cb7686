"""The rules, the referee and the store. Nothing here knows Discord."""
