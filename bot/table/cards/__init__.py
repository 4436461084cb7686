"""A view in, a message out. Cards are pure, and know Discord only by its limits."""
