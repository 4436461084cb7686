"""`/odds` and `/rules`, whose options offer both games."""
