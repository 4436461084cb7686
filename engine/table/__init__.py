"""What every game shares: seats, the GM, secrets, deadlines and endings. Pure, like the games."""
