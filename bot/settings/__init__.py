"""`/settings`: a person's own, and a server's."""
