"""`/privacy`: seeing and erasing what is kept about you."""
