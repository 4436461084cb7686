"""No stale number by any route: three properties of every edit, and the cases that broke them."""

from dataclasses import replace
from random import Random

import pytest

from engine.survival.character import Ability, Totals
from engine.survival.contesting import RollContest
from engine.survival.corrections import SetMember, SetTerms
from engine.survival.lobby import Join, SetUp
from engine.survival.obstacles import SetObstacle
from engine.survival.questions import GiveScores
from engine.survival.replay import replay
from engine.survival.rulebook import Barrier, Difficulty
from engine.survival.saved import SavedSurvivor, SaveSurvivor
from engine.survival.terms import StruggleKind
from engine.table.endings import Cancel, Rematch, Undo
from engine.table.scenes import NextScene
from engine.table.seating import Begin, Leave
from tests.engine.survival.table import Struggle, begun, lobby, opening
from tests.playing import GM, JAX, KIRA, MIRA

SEEDS = range(25)
HERO = "warrior, survival 90, verve 40, fighting +3, chess +2, sword d8, knife d4"
FOE = "survival {}, attack +4, brawling +2, riddles +5, club d6, bite d4"
TERMS = {
    "ability": [Ability.WISDOM, Ability.AGILITY],
    "defense": [Ability.ENDURANCE, Ability.CHARISMA],
    "minor": [Ability.WISDOM, Ability.AGILITY],
    "difficulty": [Difficulty.EASY, Difficulty.EXTREMELY_DIFFICULT],
    "weapons": [True, False],
    "takes": ["1 hour", "8 minutes", "none"],
    "easy_to_leave": [True, False],
    "npcs_concede": [True, False],
}
MODIFIERS = {"situation": ["+2", "-1"], "cover": ["+1", "+3"]}
LOADOUT = {"field": ["#1", "#2", "none"], "weapon": ["#2", "none"], "archetypal": [True, False]}
MEMBERS = "Ogre", "Kira"


def facts(struggle):
    """All that anyone can say of a struggle, by term or by member and name."""
    table, board = struggle.table, struggle.board
    found = {name: getattr(board.terms, name) for name in ("kind", *TERMS)}
    for seat in table.seats:
        fighter, now = board.fighters[seat.id], board.position.conditions[seat.id]
        own = {
            "situation": fighter.situation,
            "cover": fighter.cover,
            "score": fighter.score(Ability.STRENGTH),
            "field": fighter.field_in_use,
            "weapon": fighter.form_in_use,
            "archetypal": board.numbers(seat).body.archetypal,
            "most survival": fighter.character.survival,
            "survival": now.survival,
            "verve": now.verve,
            "temporary verve": now.temporary,
        }
        found |= {(table.name(seat.id), name): value for name, value in own.items()}
    return found


def numbers(struggle):
    """The facts, and all that the dice would be rolled on."""
    board, seats = struggle.board, struggle.table.seats
    rolled_on = [replace(board.numbers(seat), seat=0) for seat in seats]
    return facts(struggle), rolled_on, board.position.elapsed


def seated(seed="seed", **options):
    struggle = Struggle(opening(FOE.format(80), **options), GM, seed)
    struggle.save(KIRA, HERO)
    struggle.play(KIRA, Join("Kira", archetypal=None))
    return struggle


def say(struggle, fact, value):
    """States one fact, by the command that edits it."""
    if isinstance(fact, str):
        return struggle.play(GM, SetTerms(**{fact: value}))
    member, name = fact
    if name == "score":
        seat = next(s.id for s in struggle.table.seats if struggle.table.name(s.id) == member)
        command = GiveScores(Ability.STRENGTH, ((seat, value),))
    elif name == "most survival":
        command = SetUp(numbers=FOE.format(value))
    elif name == "survival":
        command = SetMember(member, totals=Totals(survival=value))
    else:
        command = SetMember(member, **{name: value})
    return struggle.play(GM, command)


def corrections():
    """The facts that can be corrected at any time, with some values."""
    of_members = MODIFIERS | LOADOUT | {"score": ["9", "14"]}
    return TERMS | {(member, name): v for member in MEMBERS for name, v in of_members.items()}


def join_again(struggle, leaving=False):
    if leaving:
        struggle.play(KIRA, Leave())
    struggle.play(KIRA, Join("Kira", archetypal=None))


def next_lobby(struggle, command):
    if not struggle.table.over:
        struggle.play(GM, Cancel())
    struggle.conflict = struggle.play(GM, command).sequel.conflict
    return struggle


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_changes_only_what_was_edited(seed):
    luck, struggle, said = Random(seed), seated(), set()
    anytime = corrections() | {("Ogre", "survival"): [20, 200], ("Kira", "survival"): [5, 60]}
    in_the_lobby = {"kind": [*StruggleKind], ("Ogre", "most survival"): [70, 95]}
    for step in range(30):
        if step == 20:
            struggle.play(GM, Begin())
        offered = in_the_lobby if step < 20 and luck.random() < 0.25 else anytime
        fact, before = luck.choice([*offered]), facts(struggle)
        say(struggle, fact, luck.choice(offered[fact]))
        if step < 20:
            join_again(struggle)
        follows = set()
        if fact == "kind":
            follows = (TERMS.keys() - said) | {(m, name) for m in MEMBERS for name in LOADOUT}
        elif fact == ("Ogre", "most survival"):
            follows = {("Ogre", "survival")}
        elif fact == ("Ogre", "field"):
            follows = {("Ogre", "temporary verve")}
        changed = {name for name, now in facts(struggle).items() if now != before[name]}
        assert changed <= {fact, *follows}, fact
        said.add(fact)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_facts_give_the_same_numbers_by_any_route(seed):
    luck, offered = Random(seed), corrections()
    kind, survival = luck.choice([*StruggleKind]), luck.choice([70, 95])
    wanted = {fact: luck.choice(offered[fact]) for fact in luck.sample([*offered], 10)}
    wanted["Ogre", "field"] = luck.choice(LOADOUT["field"])

    direct = seated(kind=kind)
    say(direct, ("Ogre", "most survival"), survival)
    for fact, value in wanted.items():
        say(direct, fact, value)
    direct.play(GM, Begin())

    winding = seated(kind=luck.choice([*StruggleKind]))
    if luck.random() < 0.5:
        join_again(winding, leaving=True)
    say(winding, "kind", kind)
    late = luck.sample([*wanted], 4)
    for fact in luck.sample([*wanted], len(wanted)):
        say(winding, fact, luck.choice(offered[fact]))
        if fact not in late:
            say(winding, fact, wanted[fact])
    for detour in luck.sample([*StruggleKind], 1):
        say(winding, "kind", detour)
    say(winding, "kind", kind)
    say(winding, ("Ogre", "most survival"), survival)
    winding.play(GM, Begin())
    for fact in late:
        say(winding, fact, wanted[fact])
    assert numbers(winding) == numbers(direct)


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_takes_back_the_roll_and_nothing_else(seed):
    luck, offered, contest = Random(seed), corrections(), seed % 5 == 0
    edits = [(fact, luck.choice(offered[fact])) for fact in luck.sample([*offered], 6)]
    undone, unrolled = twins = [seated(f"seed{seed}-", contest=contest) for _ in range(2)]
    for struggle in twins:
        for member in MEMBERS:
            say(struggle, (member, "score"), "12")
        say(struggle, ("Ogre", "field"), "#1")
        struggle.play(GM, Begin())
        if not contest:
            struggle.fight()
    if contest:
        undone.play(GM, RollContest())
        edits = [(fact, value) for fact, value in edits if "score" not in fact]
    else:
        undone.fight()
    for struggle in twins:
        for fact, value in edits:
            say(struggle, fact, value)
    for member in luck.choices(MEMBERS, k=3):
        less = luck.randint(1, 9)
        for struggle in twins:
            say(struggle, (member, "survival"), facts(struggle)[member, "survival"] - less)
    undone.play(GM, Undo())
    assert numbers(undone) == numbers(unrolled)
    replay(undone.board, undone.history)


@pytest.mark.parametrize(
    "edit",
    [
        join_again,
        lambda struggle: join_again(struggle, leaving=True),
        lambda struggle: say(struggle, ("Ogre", "most survival"), 70),
    ],
    ids=["join again", "leave and rejoin", "edit the foe"],
)
def test_the_guides_situation_cover_and_scores_outlast_a_lobbys_edits(edit):
    struggle, given = seated(), {"situation": "+2", "cover": "+1", "score": "14"}
    for member in MEMBERS:
        for name, value in given.items():
            say(struggle, (member, name), value)
    edit(struggle)
    assert [facts(struggle)[member, name] for member in MEMBERS for name in given] == [2, 1, 14] * 2


def test_an_edited_obstacle_keeps_its_modifiers_and_a_new_foe_inherits_none():
    struggle = lobby(foe=SetObstacle(Barrier.CHASM, "Ogre"))
    say(struggle, ("Ogre", "cover"), "+1")
    struggle.play(GM, SetObstacle(Barrier.CHASM, "Ogre", size="3"))
    assert facts(struggle)["Ogre", "cover"] == 1
    for name in "Ogre", "Goblin":
        say(struggle, ("#1", "cover"), "+1")
        struggle.play(GM, SetUp(name, "survival 5"))
        assert facts(struggle)[name, "cover"] == 0


def test_a_chosen_field_and_weapon_follow_their_names_when_the_numbers_are_reordered():
    struggle = seated()
    struggle.play(GM, SetMember("Ogre", field="riddles", weapon="bite"))
    struggle.play(GM, SetUp(numbers="survival 9, riddles +6, brawling +2, bite d8, club d6"))
    ogre = struggle.board.fighters[1]
    assert (ogre.field_level, ogre.form_in_use.damage) == (6, "d8")


def test_a_score_that_is_added_to_a_foes_numbers_replaces_the_one_that_was_given():
    struggle = seated()
    say(struggle, ("Ogre", "score"), "9")
    struggle.play(GM, SetUp(numbers="survival 9, str 17"))
    assert facts(struggle)["Ogre", "score"] == 17


def test_changing_only_the_kind_keeps_the_terms_that_the_guide_chose():
    struggle = seated()
    struggle.play(GM, SetTerms(ability=Ability.AGILITY, difficulty=Difficulty.EASY, takes="1 hour"))
    say(struggle, "kind", StruggleKind.MIND)
    terms = struggle.board.terms
    assert (terms.ability, terms.difficulty, terms.takes.seconds) == ("agility", "easy", 3600)
    assert terms.defense is Ability.INTELLIGENCE


@pytest.mark.parametrize("route", ["terms", "next scene"])
def test_a_warriors_hits_come_off_survival_once_a_combat_becomes_a_struggle_of_minds(route):
    struggle = seated()
    assert facts(struggle)["Kira", "archetypal"]
    if route == "next scene":
        struggle.play(GM, Begin())
        next_lobby(struggle, NextScene(same_foes=True))
    say(struggle, "kind", StruggleKind.MIND)
    assert not facts(struggle)["Kira", "archetypal"]


def test_temporary_verve_follows_a_change_of_field_and_what_it_lost_stays_lost():
    struggle = begun(foe="survival 80, fighting +9, go +1", hero="survival 900, attack +30")
    whole = facts(struggle)["Ogre", "temporary verve"]
    struggle.fight()
    left = facts(struggle)["Ogre", "temporary verve"]
    assert 10 < left < whole
    for field, at_most in ("go", 10), ("none", 0):
        say(struggle, ("Ogre", "field"), field)
        assert facts(struggle)["Ogre", "temporary verve"] <= at_most
    say(struggle, ("Ogre", "field"), "fighting")
    assert facts(struggle)["Ogre", "temporary verve"] == left
    replay(struggle.board, struggle.history)


@pytest.mark.parametrize("command", [Rematch(), NextScene(same_foes=True)], ids=["rematch", "next"])
def test_given_scores_and_a_one_offs_totals_do_not_outlive_their_struggle(command):
    struggle = seated()
    say(struggle, ("Kira", "score"), "14")
    struggle.play(GM, Begin())
    say(struggle, ("Ogre", "survival"), 200)
    now = facts(next_lobby(struggle, command))
    assert (now["Kira", "score"], now["Ogre", "survival"]) == (None, 80)


def test_the_next_scene_goes_on_without_the_deleted_and_those_in_another_struggle():
    struggle = begun(KIRA, JAX, MIRA)
    struggle.play(GM, Cancel())
    struggle.keep(SaveSurvivor(replace(struggle.saved(JAX), struggle="another")))
    del struggle.context.loaded[SavedSurvivor(MIRA.name)]
    table = next_lobby(struggle, NextScene()).table
    assert [table.name(seat.id) for seat in table.seats] == ["Kira"]
