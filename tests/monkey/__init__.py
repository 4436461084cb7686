"""Six people who use anything that the bot offers, at random, while a judge watches.

Commands come from the tree, and controls and forms from what the bot sends, so a new one is tried
without a change here. If its text has a form of its own, give `inventing.WORDS` an example.
"""
