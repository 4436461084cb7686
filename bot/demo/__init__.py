"""The real bot on a simulated Discord, for `feint demo` and for the tests."""
