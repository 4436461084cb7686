"""The one-screen start."""

from bot.cards.card import Card, says

HELP = (
    Card("Feint")
    + says(
        "Each side secretly picks three actions: Attack, Defend, Feint or Maneuver. They are "
        "revealed and rolled a pair at a time. Run the other side out of strikes to win."
    )
    + says(
        "**Start**",
        "`/conflict start` as a GM. Players tap **Join** and type one modifier.",
        "`/duel challenge` another player, or `/duel practice` alone.",
        "`/contest` for one all-or-nothing roll.",
        "`/survival` for Gods & Monsters.",
    )
    + says(
        "**Play**",
        "Pick in your DMs, with **Choose here**, or with `/script adf`.",
        "`/conflict list` shows what waits for you; `/conflict status` brings a card back.",
        "GMs put things right with `/conflict undo` and `/conflict set`.",
    )
    + says(
        "**More**",
        "`/rules` · `/odds` · `/roll` · `/character` · `/npc` · `/ruleset` · `/settings` · "
        "`/privacy`",
    )
)
