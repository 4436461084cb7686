"""What Feint asks where a sheet does not say: which field applies, and a contest's score."""

from bot.kit.card import Button, Card, Form, FormField, Menu, Option, menus, says
from bot.kit.custom_id import control
from bot.kit.text import bold, clip, escape
from bot.survival.cards import words
from engine.survival import contesting, questions
from engine.survival.board import SurvivalView, is_contest
from engine.survival.loadout import NONE
from engine.table.people import Seat

FIELDS_IN_A_FORM = 5
MENUS_ASKED = 4


def asked(view: SurvivalView) -> Card:
    """The open questions. Fields are asked one at a time, the Guide's first."""
    table, card = view.table, Card()
    if give_scores(view):
        whose = words.names(view, (seat.id for seat in _without_a_score(view)))
        ability = view.board.terms.ability
        card = says(f"❓ Guide: a contest needs the {ability} of {whose}, which nobody gave.")
    doubted = sorted(questions.without_a_field(table, view.board), key=lambda seat: not seat.npc)
    if doubted and (doubted[0].npc or table.began):
        return card + which_field(view, doubted[0])
    players = words.names(view, (seat.id for seat in doubted))
    return card + says(players and f"❓ {players}: tap **Join** to say which field applies.")


def give_scores(view: SurvivalView) -> list[Button]:
    """The Guide's button, while a score is wanted."""
    wanted = is_contest(view.table, view.board) or view.board.scores_asked
    button = Button("Give scores", control(view, "scores"), "primary")
    return [button] if wanted and _without_a_score(view) else []


def _without_a_score(view: SurvivalView) -> tuple[Seat, ...]:
    return contesting.without_a_score(view.table, view.board)


def in_private(view: SurvivalView) -> Card:
    """The questions about hidden foes, which the public card cannot ask."""
    doubted = [seat for seat in questions.without_a_field(view.table, view.board) if seat.npc]
    asking = doubted[:MENUS_ASKED] if view.table.hidden else ()
    return sum((which_field(view, seat) for seat in asking), Card())


def which_field(view: SurvivalView, seat: Seat) -> Card:
    fighter, name = view.board.fighters[seat.id], view.table.name(seat.id)
    options = [
        Option(words.field(field), f"#{n}", ", ".join(field.skills))
        for n, field in enumerate(fighter.character.fields, 1)
    ]
    menu = Menu(
        f"{clip(name, 30)}’s field",
        control(view, "field", seat.id),
        (*options, Option("None", NONE)),
    )
    assumed = escape(fighter.field_in_use.name) if fighter.field_in_use else "none"
    which = "Guide: which" if seat.npc else "Which"
    question = f"❓ {which} of {bold(name)}’s fields applies here? Until you say, {assumed} does."
    return says(question) + menus(menu)


def scores(view: SurvivalView) -> Form:
    """Asks for the scores that are missing and, as room allows, shows those that were given."""
    table, ability = view.table, view.board.terms.ability
    shown = {seat.id: "" for seat in _without_a_score(view)}
    shown |= {seat: f"{score}" for seat, score in questions.given_scores(table, view.board).items()}
    fields = tuple(
        FormField(
            f"{seat}",
            f"{clip(table.name(seat), 28)}’s {ability}",
            now,
            "10 is average",
            5,
            required=True,
        )
        for seat, now in [*shown.items()][:FIELDS_IN_A_FORM]
    )
    return Form("Scores for the contest", control(view, "scores!", ability), fields)
