"""What a struggle adds to Manage, and the Guide's private panel of options."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.kit.card import (
    OPTIONS_IN_A_MENU,
    Button,
    Card,
    File,
    Form,
    FormField,
    Menu,
    Option,
    buttons,
    fine_print,
    paged,
    says,
)
from bot.kit.custom_id import control, panel_control
from bot.kit.prose import phrase
from bot.kit.text import numeral
from bot.survival.cards import lobby, lobby_forms, prompts, results, words
from bot.table.cards import concealing
from bot.table.cards.frame import goal_fields
from bot.table.cards.game import Offer
from engine.survival.board import Phase, SurvivalView, is_contest
from engine.survival.character import Ability
from engine.survival.contesting import PickMajor
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.loadout import NONE
from engine.survival.lobby import AddNpc
from engine.survival.questions import GiveScores, given_scores
from engine.survival.rulebook import Barrier
from engine.survival.switching import MakeContest
from engine.table.endings import Finalise
from engine.table.history import Entry, Noted
from engine.table.state import Mode, Stage

GOALS, BRINGS = "goals", "brings"
_MENUS = "Change numbers", "Change more numbers"
_ROOM = 5000


def offers(view: SurvivalView) -> list[Offer]:
    table, fighters = view.table, view.board.fighters
    choices = []
    for seat in (seat.id for seat in table.seats if seat.id in fighters):
        choices.append(Option(table.name(seat), f"{seat}", "Modifiers and totals"))
        if not fighters[seat].obstacle:
            choices.append(Option(f"{table.name(seat)}: field and weapon", f"{BRINGS}{seat}"))
    if table.began:
        choices.append(Option("The goals", GOALS))
    found = [
        Offer(Menu(label, panel_control(view, "member", n), page), SetMember)
        for n, (label, page) in enumerate(zip(_MENUS, paged(choices), strict=False))
        if page
    ]
    if table.began:
        found += (
            Offer(Button("The dice", panel_control(view, "working"))),
            Offer(Button("Options", panel_control(view, "tuning")), SetTerms),
            Offer(Button("To a contest", control(view, "stakes")), MakeContest),
        )
    else:
        found += (
            Offer(Button("Terms", control(view, "terms")), SetTerms),
            Offer(Button("Options", control(view, "tuning")), SetTerms),
        )
        if table.mode is Mode.GM and any(seat.id in fighters for seat in table.team(0)):
            found.append(Offer(Button("Add NPC", control(view, "foe")), AddNpc))
    if given_scores(table, view.board):
        found.append(
            Offer(Button("Give scores", control(view, "scores")), GiveScores, occasional=True)
        )
    if table.stage is Stage.PLAYING and view.board.position.phase is Phase.CONTEST:
        found += _for_a_contest(view, crowded=len(choices) > OPTIONS_IN_A_MENU)
    if table.over and any(fighter.saved for fighter in fighters.values()):
        found.append(Offer(Button("Rest", panel_control(view, "camp")), Finalise))
    return found


def _for_a_contest(view: SurvivalView, crowded: bool) -> Iterator[Offer]:
    yield Offer(prompts.difficulty_menu(view), SetTerms, occasional=crowded)
    if view.board.terms.player_picks_major:
        for ability in Ability.AGILITY, Ability.ENDURANCE:
            button = Button(f"{ability.title()} major", control(view, "major", ability))
            yield Offer(button, PickMajor(ability), occasional=True)


def truth(view: SurvivalView) -> Card:
    """A hidden foe's real numbers."""
    table, board = view.table, view.board
    foes = (
        f"{words.bold_name(view, seat.id)} {lobby.brought(view, seat.id, now)}"
        + ("" if now.out else f" · defense {numeral(board.numbers(seat).defense)}")
        for seat in table.team(0)
        if (now := board.position.conditions.get(seat.id))
    )
    return says(*foes)


def member(view: SurvivalView, seat: int) -> Form:
    fighter, now = view.board.fighters[seat], view.board.position.conditions[seat]
    survival = FormField("survival", "Survival now", f"{now.survival}", limit=5)
    totals = (
        FormField("verve", "Verve now", f"{now.verve}", limit=5),
        survival,
        FormField("injuries", "Injuries now", f"{now.injuries}", limit=5),
    )
    damage = FormField("damage", "Damage", fighter.form_in_use.damage, "d6", 40)
    fields = (
        FormField(
            "situation", "Modifier to attack, or a contest", f"{fighter.situation:+}", limit=5
        ),
        FormField("cover", "Modifier to defense", f"{fighter.cover:+}", limit=5),
        *((survival, damage) if fighter.obstacle else totals),
    )
    return Form(view.table.name(seat), panel_control(view, "member!", seat), fields)


def brings(view: SurvivalView, seat: int) -> Form:
    fighter = view.board.fighters[seat]
    fields = [
        lobby_forms.field_choice("The field that applies", fighter),
        lobby_forms.weapon_choice("Weapon", fighter),
        lobby_forms.archetypal(fighter.loadout.archetypal),
    ]
    if not fighter.saved:
        label = "Its first attack’s damage" if fighter.loadout.every_form else "Its damage"
        fields.append(FormField("damage", label, fighter.form_in_use.damage, "d6", 40))
    return Form(view.table.name(seat), panel_control(view, "member!", seat), tuple(fields))


def goals(view: SurvivalView) -> Form:
    return Form("The goals", panel_control(view, "member!", GOALS), goal_fields(view))


def options(view: SurvivalView) -> Card:
    table, terms = view.table, view.board.terms
    contest = is_contest(table, view.board)
    major, minor = terms.contest_contributors if contest else (terms.major, terms.minor)

    def menu(name: str, label: str, now: str, values: Iterable[str]) -> Menu:
        offered = (
            Option(f"{label}: {'as usual' if each == NONE else each}", each, chosen=each == now)
            for each in values
        )
        return Menu(label, panel_control(view, "tune", name), tuple(offered))

    menus = [
        menu("defense", "Defends", terms.defense, Ability),
        menu("major", "Major contributor", major or NONE, (NONE, *Ability)),
        menu("minor", "Minor contributor", minor or NONE, (NONE, *Ability)),
    ]
    if table.mode is Mode.GM and not table.began:
        barriers = tuple(Option(each.capitalize(), each) for each in Barrier)
        menus.append(Menu("Make the opposition an obstacle", control(view, "world"), barriers))
    armed, cost = ("on", "damage") if terms.weapons else ("off", "no damage")
    return (
        Card("Options", rows=tuple(menus), footer=table.label)
        + says(f"Weapons are {armed}: if a contest decides this, its loser takes {cost}.")
        + concealing.caveat(table)
        + fine_print(
            f"A contributor is an ability that adds to {'the target' if contest else 'attack'}."
        )
        + buttons(
            Button("Terms", panel_control(view, "terms")) if table.began else None,
            Button(
                "Weapons off" if terms.weapons else "Weapons on",
                panel_control(view, "tune", "weapons", int(not terms.weapons)),
            ),
            Button("Deadline", panel_control(view, "deadline")),
            None if table.began else concealing.hide_or_show_button(view),
        )
    )


def working(view: SurvivalView, history: Sequence[Entry]) -> Card:
    """Every sum and die of the latest card that has any."""
    in_order = sorted(history, key=lambda entry: entry.card, reverse=True)
    for _, on_a_card in groupby(in_order, lambda entry: entry.card):
        entries = [*on_a_card]
        lines = [phrase(line) for entry in entries for line in results.working(view, entry)]
        if not lines or any(entry.event == Noted("undone") for entry in entries):
            continue
        if len(text := "\n".join(lines)) > _ROOM:
            return Card("The dice", files=(File("dice.md", text.encode()),))
        return Card("The dice") + says(*lines)
    return says("No dice have been rolled yet.")
