"""What the scripted conflict adds to `/feint`."""

from dataclasses import replace

from bot.kit.card import Button, buttons, loose_button, says
from bot.kit.custom_id import loose_control
from bot.scripted.cards import words

_LEARN, _DUEL = loose_button("Learn by playing", "learn"), loose_button("Duel", "duel")

PAGES = {
    "welcome": says("New here? **Learn by playing** is a short duel against the computer.")
    + buttons(replace(_LEARN, style="primary"), _DUEL),
    "home": buttons(_LEARN, _DUEL),
    "run": says("**Scripted conflict**", words.THE_GAME)
    + says(
        "You play the opposition, or with **Teams** players take both sides. **One roll** "
        "settles it at once."
    )
    + buttons(
        Button("Scripted", loose_control("run", "gm"), "primary"),
        loose_button("Teams", "run", "teams"),
        loose_button("One roll", "run", "contest"),
    ),
    "characters": says("A saved sheet fills in your numbers. You can play without one.")
    + buttons(
        loose_button("d20 characters", "sheet-list", "character", "0"),
        loose_button("NPCs", "sheet-list", "npc", "0"),
    ),
    "rules": says(words.THE_GAME)
    + says(
        "Your **modifier** is a bonus from your sheet, like +5. You add it to each d20, and it is "
        "also how many **strikes** you start with. Your **means** are how you go about it.",
        "**Edge** is advantage or disadvantage: roll two dice, and keep the better or the worse.",
        "A **disarm** takes a piece of gear for the rest of the conflict.",
        "A winner who was hurt owes a **compromise**: the loser gets part of what they wanted.",
    )
    + buttons(loose_button("What beats what", "table")),
}
