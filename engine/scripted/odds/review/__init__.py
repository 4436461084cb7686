"""Why a conflict went as it did: its result, split into scripts, the guess, dice and rulings.

`played` reads the history, `judging` works on it in the solver's process, and `wording` and
`chart` tell what it found.
"""
