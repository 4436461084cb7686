"""`/roll`: dice outside any conflict."""
