"""The controls that every conflict shares. Each reads its input and calls the referee."""
