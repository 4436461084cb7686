"""The commands that every conflict shares. Each reads its options and calls the referee."""
