"""`/tournament`: knockout cups of scripted duels."""
