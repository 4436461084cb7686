"""A cup's cards."""
