"""`/duel`: conflicts between two players with no GM, and their records."""
