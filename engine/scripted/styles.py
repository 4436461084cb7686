"""How the computer plays. The choosing is in `odds`, which the rules do not import."""

from enum import StrEnum


class Style(StrEnum):
    CUNNING = "cunning"
    RECKLESS = "reckless"
    GUARDED = "guarded"
    TRICKY = "tricky"
    RANDOM = "random"
