"""Chances, best play and reviews, computed from the same ruleset data as the resolver reads.

`chances` gives the dice of one exchange, `grid` the positions, and `transitions` and `chain` the
moves between them. `forecast` follows play forward, and `best_play` works back from the end. From
`transitions` on they load NumPy, so the bot asks them through `solver_client`, in another process.
"""
