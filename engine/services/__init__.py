"""What the bot calls. Each service loads, lets the rules decide, and records."""
