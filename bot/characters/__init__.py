"""`/character` and `/npc`: saved d20 sheets."""
