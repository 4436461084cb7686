"""Chances and best play, computed from the same ruleset data as the resolver reads.

Only `chain`, `games`, `best_play`, `course` and `solver`, and `advice` and `balance` above them,
load NumPy. The bot reaches those through `oracle`, in another process.
"""
