"""`/feint` and `/help`: the private front door."""
