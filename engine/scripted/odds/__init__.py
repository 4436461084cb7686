"""Chances and best play, computed from the same ruleset data as the resolver reads.

Only `chain`, `matrix_games`, `best_play`, `forecast` and `solver`, and `advice` and `balance` above
them, load NumPy. The bot reaches those through `solver_client`, in another process.
"""
