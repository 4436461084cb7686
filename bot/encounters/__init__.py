"""`/encounter`: scenes that a GM prepares ahead."""
