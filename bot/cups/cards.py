"""A cup's public cards: one to join, one for each round, and one for the champion."""

from bot.kit.card import Button, Card, Colour, buttons, fine_print, says
from bot.kit.custom_id import CustomId, loose_control
from bot.kit.phone import in_rows
from bot.kit.text import bold, clip, escape, span
from bot.scripted.cards.dice_words import dice_words
from bot.scripted.cards.lobby import ruleset_name
from engine import limits
from engine.cups.bracket import Bout
from engine.cups.cup import Cup, CupStage
from engine.dice import fingerprint
from engine.scripted.challenging import even_modifier

_NAME_LENGTH = 24
"""Short enough that a bracket of 64 fits one message."""


def control(cup: Cup, verb: str, *args: object) -> CustomId:
    return loose_control(verb, cup.id, *args)


def public_card(cup: Cup, number: int) -> Card:
    """One of a cup's cards. An earlier one keeps only what happened in its own stage."""
    card = Card(footer=f"Cup · {cup.id[:4]}")
    if number == cup.card:
        return card + _live(cup)
    if number == 1:
        return (
            card
            + says(f"🏆 A cup of {len(cup.entrants)} was drawn.")
            + _entrants(cup)
            + _draw_fingerprint(cup)
        )
    return card + _round(cup, number - 2)


def _live(cup: Cup) -> Card:
    manage = Button("Manage", control(cup, "cup-manage"))
    if cup.stage is CupStage.OPEN:
        join = Button("Join", control(cup, "cup-join"), "success")
        leave = Button("Leave", control(cup, "cup-leave")) if cup.entrants else None
        begin = Button("Begin", control(cup, "cup-begin"), "primary")
        return _open_for_joining(cup) + in_rows([join, leave, begin, manage], 3)
    card = says(_headline(cup)) + Card(colour=Colour.CLOSED if cup.over else Colour.WAITING)
    if not cup.bracket.rounds:
        return card
    from bot.cups.picture import bracket_picture

    rounds = (_round(cup, number) for number in reversed(range(len(cup.bracket.rounds))))
    card = sum(rounds, card) + Card(image=bracket_picture(cup))
    if cup.over:
        return card
    return (
        card
        + fine_print(f"{_deadline(cup)}")
        + buttons(Button("My match", control(cup, "cup-match"), "primary"), manage)
    )


def _headline(cup: Cup) -> str:
    bracket = cup.bracket
    if cup.stage is CupStage.CANCELLED:
        return "The cup was cancelled."
    if cup.stage is CupStage.PLAYING:
        return f"🏆 **Now in the cup: the {round_name(cup, bracket.current_round).lower()}**"
    if bracket.champion is None:
        return "The cup is over. Nobody stayed to win it."
    return f"🏆 {bold(cup.name(bracket.champion))} won the cup!"


def _open_for_joining(cup: Cup) -> Card:
    terms, still_needed = cup.terms, limits.CUP_FEWEST - len(cup.entrants)
    length = f"the best of {terms.best_of} duels" if terms.best_of > 1 else "one duel"
    organiser = "the organiser" if cup.organiser else "someone with Manage Server"
    number = dice_words(terms.ruleset).modifier(even_modifier(terms.caps))
    waiting = (
        f"at least {still_needed} more to tap **Join**"
        if still_needed > 0
        else f"{organiser} to tap **Begin**"
    )
    return (
        says("🏆 **A knockout cup is open.** Tap Join to play.")
        + says(
            f"Each match is {length}, and everyone has **{number}**.",
            f"Rules: {ruleset_name(terms.ruleset)}",
            f"⏰ {_deadline(cup)}",
        )
        + _entrants(cup)
        + says(f"⏳ Waiting for {waiting}.")
        + _draw_fingerprint(cup)
        + Card(colour=Colour.WAITING)
    )


def _deadline(cup: Cup) -> str:
    return f"Whoever takes over {span(cup.terms.deadline)} to move forfeits."


def _entrants(cup: Cup) -> Card:
    names = ", ".join(_name(cup, number) for number in cup.entrants)
    return says(f"**Players ({len(cup.entrants)}):** {names}" if names else "")


def _draw_fingerprint(cup: Cup) -> Card:
    return fine_print(
        f"The draw’s fingerprint: {fingerprint(cup.commitment)}",
        f"Its seed was {cup.seed}" if cup.seed else "",
    )


def round_name(cup: Cup, number: int) -> str:
    """The name of a whole round, such as `Semi-finals`."""
    name = cup.bracket.title(number)
    return f"{name}s" if name.endswith("-final") else name


def _round(cup: Cup, number: int) -> Card:
    lines = [line for bout in cup.bracket.rounds[number] if (line := _bout_line(cup, bout))]
    return says(f"**{round_name(cup, number)}**", *lines) if lines else Card()


def _bout_line(cup: Cup, bout: Bout) -> str:
    names = [_name(cup, number) for number in bout.sides if number is not None]
    if not names:
        return ""
    if bout.outcome == "nobody":
        return (
            f"❌ {' and '.join(names)} did not finish, and {'is' if len(names) == 1 else 'are'} out"
        )
    if bout.outcome == "bye":
        return f"✅ **{names[0]}** has a bye"
    if len(names) == 1:
        return f"⏳ {names[0]} waits for an opponent"
    pairs = sorted(
        zip(bout.sides, names, bout.wins, strict=True), key=lambda e: e[0] != bout.winner
    )
    (_, first, won), (_, second, lost) = pairs
    score = f" {won}–{lost}" if cup.terms.best_of > 1 else ""
    if bout.winner is None:
        return f"⚔️ {first} vs {second}{score}"
    how = {"forfeit": " by forfeit", "awarded": " by award"}.get(bout.outcome or "", score)
    return f"✅ **{first}** beat {second}{how}"


def _name(cup: Cup, number: int) -> str:
    return escape(clip(cup.name(number), _NAME_LENGTH))
